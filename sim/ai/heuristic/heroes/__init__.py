"""The heroes' rules of thumb."""
