"""What a page can ask for. A command is a function of the visit and of plain arguments, which are checked."""
