// Package config reads settings. A project's own files are untrusted, and may set only harmless keys.
package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tailscale/hujson"

	"ctxpan/index/listing"
	"ctxpan/index/text"
)

const (
	projectFile = ".ctxpan.json"
	claudeFile  = ".claude/settings.local.json"
	claudeKey   = "smart_context"
)

// UserDir is the folder of the user's own settings.
func UserDir() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "ctxpan"), err
}

// Load reads the user's settings, then those of the project at root. A bad one gives a warning, and is passed over.
func Load(root string, choices Choices) (Settings, []string) {
	r := &reader{settings: Defaults()}
	r.keys = sync.OnceValue(func() map[string]key { return r.settings.keys(choices) })
	if dir, err := UserDir(); err == nil {
		name := filepath.Join(dir, "config.json")
		data, err := os.ReadFile(name)
		r.apply(name, r.parse(name, data, err), true)
	}
	if tree, err := listing.OpenTree(root); err == nil {
		defer tree.Close()
		data, err := tree.Read(projectFile)
		r.apply(projectFile, r.parse(projectFile, data, err), false)
		data, err = tree.Read(claudeFile)
		if section, present := r.parse(claudeFile, data, err)[claudeKey]; present {
			r.apply(claudeFile, r.parse(claudeFile, section, nil), false)
		}
	}
	return r.settings, r.warnings
}

type reader struct {
	settings Settings
	keys     func() map[string]key
	warnings []string
}

func (r *reader) warn(file, problem string) {
	r.warnings = append(r.warnings, text.VisibleLine(file+": "+problem))
}

func (r *reader) parse(file string, data []byte, err error) (values map[string]json.RawMessage) {
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	var content string
	if err == nil {
		content, _, err = text.Decode(data)
	}
	if err == nil {
		data, err = hujson.Standardize([]byte(content + "\n")) // comments and trailing commas are fine
	}
	if err == nil && json.Unmarshal(data, &values) != nil {
		err = errors.New("not a JSON object")
	}
	if err != nil {
		r.warn(file, fmt.Sprintf("%v. Using default settings", err))
	}
	return values
}

func (r *reader) apply(file string, values map[string]json.RawMessage, trusted bool) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch key, known := r.keys()[name]; {
		case name == "$schema":
		case !known:
			r.warn(file, fmt.Sprintf("unknown setting %q", name))
		case key.userOnly && !trusted:
			r.warn(file, fmt.Sprintf("%q is ignored here: only your own config.json may set it", name))
		case !key.set(values[name]):
			r.warn(file, fmt.Sprintf("%q must be %s. Using default settings for it", name, key.expects))
		}
	}
}
