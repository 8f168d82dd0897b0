"""Translation through the interlingua."""
