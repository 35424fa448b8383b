"""The app: a server on this machine, which draws pages and acts on what is clicked in them."""
