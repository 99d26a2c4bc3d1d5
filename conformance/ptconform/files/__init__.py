"""Reading and writing files on disk, whatever they mean."""
