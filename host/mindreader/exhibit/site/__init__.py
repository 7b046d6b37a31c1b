"""The display as a static web site: the same page, driven by Python that runs in the visitor's browser."""
