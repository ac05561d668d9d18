"""Files that a GM brings: a map in a spreadsheet, an export of our own, or one from Foundry."""
