package client

import (
	"os"
	"slices"
)

// ownVariables say where the user's settings, stores, ignore rules and transcripts are, or change an answer.
var ownVariables = []string{
	"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME",
	"CTXPAN_CACHE_DIR", "CTXPAN_STATE_DIR", "CTXPAN_MODEL", "CTXPAN_DISABLE_LLM", ProjectVariable,
	"GIT_CONFIG_GLOBAL", "HF_HOME", "HF_HUB_CACHE", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "MAX_MCP_OUTPUT_TOKENS",
}

// rareVariables matter as much, but to few machines, so they are named only where they are set.
var rareVariables = []string{
	"APPDATA", "LOCALAPPDATA", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "HUGGINGFACE_HUB_CACHE",
	"HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "https_proxy", "http_proxy", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR",
}

// ServerVariables names what a client must pass on for the MCP server to work as the command does. Keys are those that the settings name.
func ServerVariables(keys ...string) []string {
	names := slices.Clone(ownVariables)
	for _, name := range rareVariables {
		if os.Getenv(name) != "" {
			names = append(names, name)
		}
	}
	for _, name := range keys {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// UnsetEmptyVariables undoes what Gemini CLI makes of a variable that is not set. To git, an empty GIT_CONFIG_GLOBAL means no settings.
func UnsetEmptyVariables() {
	for _, name := range slices.Concat(ownVariables, rareVariables) {
		if os.Getenv(name) == "" {
			_ = os.Unsetenv(name) // it fails only for a malformed name
		}
	}
}
