// Package client knows where coding agents keep their files.
package client

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"ctxpan/cache"
	"ctxpan/index/text"
)

// Home returns a path in the user's home folder, or "" if they have none.
func Home(name string) string {
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, name)
}

// Abbreviate writes a path in the user's home folder with a tilde.
func Abbreviate(path string) string {
	if rest, inside := strings.CutPrefix(path, Home("")+string(filepath.Separator)); inside && Home("") != "" {
		return "~/" + filepath.ToSlash(rest)
	}
	return path
}

// ClaudeDir is Claude Code's own folder.
func ClaudeDir() string { return cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), Home(".claude")) }

// CodexDir is Codex's own folder.
func CodexDir() string { return cmp.Or(os.Getenv("CODEX_HOME"), Home(".codex")) }

// GeminiDir is Gemini CLI's own folder.
func GeminiDir() string {
	if home := os.Getenv("GEMINI_CLI_HOME"); home != "" {
		return filepath.Join(home, ".gemini")
	}
	return Home(".gemini")
}

// ClaudeNameLimit is the length at which Claude Code cuts the name of a project's folder.
const ClaudeNameLimit = 200

// ClaudeName is the name of the folder in which Claude Code keeps what it knows of the directory at path.
func ClaudeName(path string) string {
	var name []byte
	var hash int32
	for _, unit := range utf16.Encode([]rune(path)) {
		hash = 31*hash + int32(unit)
		if '0' <= unit && unit <= '9' || 'a' <= unit|32 && unit|32 <= 'z' {
			name = append(name, byte(unit))
		} else {
			name = append(name, '-')
		}
	}
	if len(name) <= ClaudeNameLimit {
		return string(name)
	}
	return string(name[:ClaudeNameLimit]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}

// ClaudeMemory returns the folder of Claude Code's memory of the repository at root, or "" if memory is switched off.
// The folder is named after the main work tree. A project's own settings may not move it, since they could then have any folder read.
func ClaudeMemory(root, mainRoot string) string {
	if ClaudeDir() == "" || !claudeRemembers(root) {
		return ""
	}
	if chosen := cache.ExpandHome(claudeSetting(claudeUserSettings(), "autoMemoryDirectory").Str); filepath.IsAbs(chosen) {
		return chosen
	}
	return filepath.Join(ClaudeDir(), "projects", ClaudeName(mainRoot), "memory")
}

// claudeRemembers follows Claude Code's own order: its variable, then the nearest settings that say.
func claudeRemembers(root string) bool {
	if isOff, err := strconv.ParseBool(os.Getenv("CLAUDE_CODE_DISABLE_AUTO_MEMORY")); err == nil {
		return !isOff
	}
	project := filepath.Join(root, ".claude")
	for _, path := range []string{filepath.Join(project, "settings.local.json"), filepath.Join(project, "settings.json"), claudeUserSettings()} {
		if enabled := claudeSetting(path, "autoMemoryEnabled"); enabled.IsBool() {
			return enabled.Bool()
		}
	}
	return true
}

func claudeUserSettings() string { return filepath.Join(ClaudeDir(), "settings.json") }

func claudeSetting(path, name string) gjson.Result {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // a project's link could lead to a pipe
		return gjson.Result{}
	}
	data, _ := os.ReadFile(path)
	settings, _, _ := text.Decode(data)
	return gjson.Get(settings, name)
}

// ProjectVariable tells the MCP server its project, for clients that start it elsewhere.
const ProjectVariable = "CTXPAN_PROJECT_DIR"

// ProjectDir returns the directory that the client which started this process is working in.
func ProjectDir() string {
	for _, variable := range []string{ProjectVariable, "CLAUDE_PROJECT_DIR"} {
		if info, err := os.Stat(os.Getenv(variable)); err == nil && info.IsDir() {
			return os.Getenv(variable)
		}
	}
	return "."
}
