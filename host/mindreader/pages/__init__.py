"""A small kit for the report and the usage page: the parts of a document, and how they are drawn and printed."""
