package config

import (
	"bytes"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"ctxpan/cache"
	"ctxpan/index/text"
)

// DisableLLMVariable turns the LLM off. Its command is given it, so that an agent which calls ctxpan does not start another.
const DisableLLMVariable = "CTXPAN_DISABLE_LLM"

// LLM says how to reach a language model. Command is used if there is one.
type LLM struct {
	URL         string
	Model       string
	KeyVariable string // the name of the environment variable that holds the key
	Command     []string
}

// Boosts say which knowledge sources count for more.
type Boosts struct {
	Weights Weights
	Sources map[string][]string // by language, or "general"
}

// Weights multiply the relevance of a source, by how it stands to the project's language.
type Weights struct {
	Matching    float64 `json:"matching"`
	General     float64 `json:"general"`
	NonMatching float64 `json:"non_matching"`
}

// Remote holds the settings of the LLM and of the knowledge sources.
type Remote struct {
	LLM        LLM
	LLMTimeout int  // in milliseconds
	LLMOff     bool // by the environment. It is here so that the query cache tells the two apart

	Disabled      bool // no knowledge source is searched
	Archon        string
	ArchonTimeout int
	Folders       []string
	Boosts        Boosts
	MinScore      float64 // of a passage, after its boost
}

func defaultRemote() Remote {
	return Remote{
		LLMOff: os.Getenv(DisableLLMVariable) != "", LLMTimeout: 15_000, ArchonTimeout: 5000, MinScore: 0.3,
		Boosts: Boosts{Weights: Weights{Matching: 1.5, General: 1, NonMatching: 0.7}},
	}
}

func (r *Remote) keys() map[string]key {
	const address = "an http or https address with no password in it"
	return map[string]key{
		"llm_url":             {expects: address, set: field(&r.LLM.URL, isServiceAddress), userOnly: true},
		"llm_model":           {expects: "the name of a model", set: field(&r.LLM.Model, nil), userOnly: true},
		"llm_key_env":         {expects: "the name of an environment variable, such as OPENAI_API_KEY, and not the key", set: field(&r.LLM.KeyVariable, namesVariable), userOnly: true},
		"llm_command":         {expects: `a program and its arguments, such as ["claude", "-p"]`, set: field(&r.LLM.Command, func(words []string) bool { return len(words) == 0 || words[0] != "" }), userOnly: true},
		"llm_timeout_ms":      number(&r.LLMTimeout, 100, 120_000).in("milliseconds").forUser(),
		"archon_url":          {expects: address, set: field(&r.Archon, isServiceAddress), userOnly: true},
		"archon_timeout_ms":   number(&r.ArchonTimeout, 100, 120_000).in("milliseconds").forUser(),
		"knowledge_folders":   {expects: "a list of folders, each from / or ~/", set: r.setFolders, userOnly: true},
		"knowledge_relevance": number(&r.MinScore, 0, 1),
		"boost_weights":       {expects: `"matching", "general" and "non_matching", each from 0 to 10`, set: r.setWeights},
		"language_sources":    {expects: `lists of sources by language, such as {"go": ["ID"]}`, set: r.setSources},
		"enabled":             {expects: "true or false", set: r.setEnabled},
	}
}

// isServiceAddress allows an empty one, which switches the service off.
func isServiceAddress(written string) bool {
	address, _ := url.Parse(written)
	return written == "" || isWebAddress(written) && address.User == nil
}

var capitalName = text.Pattern(`^(?:[A-Z_][A-Z0-9_]*)?$`)

func namesVariable(written string) bool { return capitalName().MatchString(written) }

// setFolders refuses a relative path, which would name another folder in each project.
func (r *Remote) setFolders(raw json.RawMessage) bool {
	var folders []string
	if !field(&folders, nil)(raw) {
		return false
	}
	for i, folder := range folders {
		folders[i] = filepath.Clean(cache.ExpandHome(folder))
		if !filepath.IsAbs(folders[i]) {
			return false
		}
	}
	r.Folders = slices.Compact(slices.Sorted(slices.Values(folders)))
	return true
}

func (r *Remote) setWeights(raw json.RawMessage) bool {
	weights, decoder := r.Boosts.Weights, json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&weights) != nil || min(weights.Matching, weights.General, weights.NonMatching) < 0 || max(weights.Matching, weights.General, weights.NonMatching) > 10 {
		return false
	}
	r.Boosts.Weights = weights
	return true
}

func (r *Remote) setSources(raw json.RawMessage) bool {
	var sources map[string][]string
	if json.Unmarshal(raw, &sources) != nil {
		return false
	}
	r.Boosts.Sources = sources
	return true
}

// setEnabled lets a project switch the sources off, but not back on.
func (r *Remote) setEnabled(raw json.RawMessage) bool {
	enabled := true
	valid := field(&enabled, nil)(raw)
	r.Disabled = r.Disabled || !enabled
	return valid
}

// UsesLLM reports whether a search may wait for a language model.
func (s *Settings) UsesLLM() bool {
	return (s.Remote.LLM.URL != "" || len(s.Remote.LLM.Command) > 0) && !s.Remote.LLMOff
}

// UsesKnowledge reports whether a search looks beyond the repository.
func (s *Settings) UsesKnowledge() bool {
	return !s.Remote.Disabled && (s.Remote.Archon != "" || len(s.Remote.Folders) > 0)
}
