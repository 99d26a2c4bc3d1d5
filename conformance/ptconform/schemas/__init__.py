"""The words in which JSON Schemas are written here, and the parts that several share."""
