"""What a position, a piece or a gem is worth."""
