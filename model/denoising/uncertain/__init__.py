"""Error rates with beta priors, without a sampler."""
