"""A game as one offline page to step through. `page.replay_page` makes it."""
