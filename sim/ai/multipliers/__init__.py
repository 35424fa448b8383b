"""The small networks that scale `seasoned`'s rules of thumb."""
