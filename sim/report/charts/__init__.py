"""Charts and board pictures. Importing one loads matplotlib."""
