package config

import (
	"maps"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"ctxpan/engine/intent"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/tokens"
)

// MaxCycles is the most cycles that one search may run.
const MaxCycles = 20

// Settings are the user's and the project's choices. Flags override them.
type Settings struct {
	Budget          int
	Format          pack.Format
	Tokenizer       string
	Role            string
	Exclude         []string
	Cycles          int
	MinRelevance    float64
	StrongRelevance float64 // the loop stops at StrongFiles files this relevant
	StrongFiles     int
	Debug           bool
	AllowSecrets    []string
	Include         []string // files that are always pinned

	App    App
	Prime  Prime
	Agents Agents
	Remote Remote
	Model  Model
}

// Defaults returns the settings that hold when none are given.
func Defaults() Settings {
	return Settings{
		Budget: 16_000, Format: pack.XML, Tokenizer: tokens.Default,
		Cycles: 3, MinRelevance: rank.Low, StrongRelevance: rank.Strong, StrongFiles: 3,
		App: defaultApp(), Prime: defaultPrime(), Agents: defaultAgents(), Remote: defaultRemote(), Model: defaultModel(),
	}
}

func (s *Settings) keys() map[string]key {
	keys := map[string]key{
		"budget":           amount(&s.Budget),
		"format":           {expects: pack.InPack.String(), set: field(&s.Format, pack.InPack.Offers)},
		"tokenizer":        {expects: "o200k_base, cl100k_base, claude or gemini", set: field(&s.Tokenizer, func(name string) bool { _, err := tokens.Named(name); return err == nil })},
		"role":             {expects: "developer, architect, qa, product or release", set: field(&s.Role, func(name string) bool { _, err := intent.ParseRole(name); return err == nil })},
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
