"""The Overlord's rules of thumb. The heroes' allies move by them too."""
