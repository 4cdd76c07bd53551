"""The paper's ensemble: its own method, and the faithful one."""
