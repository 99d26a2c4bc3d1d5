"""`ptconform check`: what is wrong with a file, and what it needs of a loader."""
