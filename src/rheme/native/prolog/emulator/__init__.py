"""The instructions. Each is defined once; `tools/emulator.py` derives the loop that runs them."""
