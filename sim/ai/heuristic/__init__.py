"""The rules of thumb. Those at this level serve both sides."""
