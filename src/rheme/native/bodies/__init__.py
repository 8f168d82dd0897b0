"""What the compiled bodies of rules call: the operations on structures, and the lingware."""
