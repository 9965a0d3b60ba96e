package transcript

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ctxpan/cache"
	"ctxpan/engine/client"
	"ctxpan/index/listing"
)

// How many records may come before the first that says where a conversation took place.
const maxOpeningLines = 50

// source is one transcript.
type source struct {
	agent string
	fs.FileInfo
}

// end is the offset past its last line.
func (s source) end() int64 {
	if isCompressed(s.Name()) {
		return unknownEnd
	}
	return s.Size()
}

// find returns, by path, the transcripts of conversations that began in or below one of roots.
func find(roots []string) map[string]source {
	sources := map[string]source{}
	collect := func(agent, dir string, byDefault bool) {
		_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && (filepath.Ext(path) == extension || isCompressed(path)) {
				if info, err := entry.Info(); err == nil && belongs(path, roots, byDefault) {
					sources[path] = source{agent, info}
				}
			}
			return nil
		})
	}
	if dir := client.ClaudeDir(); dir != "" {
		projects, _ := os.ReadDir(filepath.Join(dir, "projects"))
		for _, project := range projects {
			for _, root := range roots {
				// The name alone cannot tell shop/api from shop-api.
				if name := client.ClaudeName(root); strings.HasPrefix(project.Name(), name[:min(len(name), client.ClaudeNameLimit)]) {
					collect("claude", filepath.Join(dir, "projects", project.Name()), project.Name() == name)
				}
			}
		}
	}
	if dir := client.CodexDir(); dir != "" {
		collect("codex", filepath.Join(dir, "sessions"), false)
		collect("codex", filepath.Join(dir, "archived_sessions"), false)
	}
	return sources
}

// belongs reports whether a conversation began in or below one of roots or, if its transcript does not say, the default.
func belongs(path string, roots []string, byDefault bool) bool {
	dir, lines := "", 0
	eachLine(path, 0, unknownEnd, func(_ int64, line []byte) bool {
		dir = gjson.GetBytes(line, "cwd").Str
		if dir == "" {
			dir = gjson.GetBytes(line, "payload.cwd").Str
		}
		lines++
		return dir == "" && lines < maxOpeningLines
	})
	if dir == "" {
		return byDefault
	}
	if resolved, err := cache.RealPath(dir); err == nil {
		dir = resolved
	}
	return slices.ContainsFunc(roots, func(root string) bool { _, inside := listing.Within(root, dir); return inside })
}
