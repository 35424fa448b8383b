"""What a file may say, as pydantic models."""
