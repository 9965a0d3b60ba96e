package config

// Prime holds the settings of the prime.
type Prime struct {
	Snapshots         bool    // keep private copies of the primed files that git cannot supply
	SummaryShare      float64 // of the budget, for the directory map or the unchanged files
	LanguageThreshold float64 // the share of files that makes a language the project's, where no marker does
}

func defaultPrime() Prime { return Prime{Snapshots: true, SummaryShare: 0.1, LanguageThreshold: 0.4} }

func (p *Prime) keys() map[string]key {
	return map[string]key{
		"prime_snapshots":     toggle(&p.Snapshots).forUser(),
		"prime_summary_share": number(&p.SummaryShare, 0, 0.5),
		"language_threshold":  number(&p.LanguageThreshold, 0, 1),
	}
}
