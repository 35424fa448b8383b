"""The HTML. A page only reads: each control names the command that it sends."""
