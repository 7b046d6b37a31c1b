"""Fitting the ensembles' priors to recorded people."""
