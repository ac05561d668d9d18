"""The land that the kingdom gains and loses."""
