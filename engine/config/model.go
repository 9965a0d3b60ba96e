package config

import (
	"encoding/json"
	"net/url"
)

// Model says where embeddings come from.
type Model struct {
	Name     string // OWNER/NAME on the hub, a folder, or "off"; empty for the one last pulled
	Endpoint string // used in its place, if set
	Served   string // the endpoint's name for its model
	KeyEnv   string // the variable that holds the endpoint's key
	Timeout  int    // of one request, in seconds
	// What the endpoint's model wants before a text; nil for what is usual for a model of its name.
	QueryPrefix, DocumentPrefix *string
}

func defaultModel() Model { return Model{Timeout: 60} }

func (m *Model) keys() map[string]key {
	return map[string]key{
		"model":                      {expects: `a name on the hub, a folder or "off"`, set: field(&m.Name, nil), userOnly: true},
		"embeddings_url":             {expects: "an http or https address", set: field(&m.Endpoint, isWebAddress), userOnly: true},
		"embeddings_model":           {expects: "the name of a model", set: field(&m.Served, nil), userOnly: true},
		"embeddings_key_env":         {expects: "the name of an environment variable", set: field(&m.KeyEnv, nil), userOnly: true},
		"embeddings_query_prefix":    {expects: "a string", set: optional(&m.QueryPrefix), userOnly: true},
		"embeddings_document_prefix": {expects: "a string", set: optional(&m.DocumentPrefix), userOnly: true},
		"embeddings_timeout":         number(&m.Timeout, 1, 3600).in("seconds").forUser(),
	}
}

// optional tells an empty string from none.
func optional(target **string) func(json.RawMessage) bool {
	return func(raw json.RawMessage) bool {
		var written string
		isValid := field(&written, nil)(raw)
		if isValid {
			*target = &written
		}
		return isValid
	}
}

func isWebAddress(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Host != "" && (parsed.Scheme == "http" || parsed.Scheme == "https")
}
