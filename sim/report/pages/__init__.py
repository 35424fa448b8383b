"""Reports as HTML pages, with their charts. Importing one loads matplotlib."""
