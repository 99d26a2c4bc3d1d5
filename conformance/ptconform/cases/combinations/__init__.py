"""Cases that have several conditions at once. docs/cases.md describes the factors."""
