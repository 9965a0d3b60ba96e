package config

import (
	"maps"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"ctxpan/engine/tokens"
)

// MaxCycles is the most cycles that one search may run.
const MaxCycles = 20

// Settings are the user's and the project's choices. Flags override them.
type Settings struct {
	Budget          int
	Format          string
	Tokenizer       string
	Role            string
	Exclude         []string
	Cycles          int
	MinRelevance    float64
	StrongRelevance float64 // the loop stops at StrongFiles files this relevant
	StrongFiles     int
	Debug           bool
	AllowSecrets    []string
	Include         []string // globs of files that go whole into every pack

	App    App
	Prime  Prime
	Agents Agents
	Remote Remote
	Model  Model
}

// Defaults returns the settings that hold when none are given.
func Defaults() Settings {
	return Settings{
		Budget: 16_000, Format: "xml", Tokenizer: tokens.Default,
		Cycles: 3, MinRelevance: 0.2, StrongRelevance: 0.7, StrongFiles: 3,
		App: defaultApp(), Prime: defaultPrime(), Agents: defaultAgents(), Remote: defaultRemote(), Model: defaultModel(),
	}
}

// Choices lists the values of the settings that other packages define, so that this one need not import them.
type Choices struct{ Format, Role, Tokenizer Choice }

// Choice is the values that one setting may have.
type Choice struct {
	Names   string // for a warning, as in "xml, markdown or json"
	Accepts func(name string) bool
}

func (s *Settings) keys(choices Choices) map[string]key {
	keys := map[string]key{
		"budget":           amount(&s.Budget),
		"format":           oneOf(&s.Format, choices.Format),
		"tokenizer":        oneOf(&s.Tokenizer, choices.Tokenizer),
		"role":             oneOf(&s.Role, choices.Role),
		"exclude":          {expects: "a list of globs", set: field(&s.Exclude, areGlobs)},
		"include":          {expects: "a list of globs", set: field(&s.Include, areGlobs)},
		"cycles":           number(&s.Cycles, 1, MaxCycles),
		"min_relevance":    number(&s.MinRelevance, 0, 1),
		"strong_relevance": number(&s.StrongRelevance, 0, 1),
		"strong_files":     number(&s.StrongFiles, 1, 100),
		"debug":            toggle(&s.Debug),
		"allow_secrets":    {expects: "a list of strings", set: field(&s.AllowSecrets, nil), userOnly: true},
	}
	for _, more := range []map[string]key{s.App.keys(), s.Prime.keys(), s.Agents.keys(), s.Remote.keys(), s.Model.keys()} {
		maps.Copy(keys, more)
	}
	return keys
}

func areGlobs(globs []string) bool {
	return !slices.ContainsFunc(globs, func(glob string) bool { return !doublestar.ValidatePattern(glob) })
}
