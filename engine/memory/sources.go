// Package memory finds what a project has written down for its agents, cuts it into notes, and ranks them for a task.
package memory

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ctxpan/cache"
	"ctxpan/engine/client"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

// Kind is the sort of file that a note is in.
type Kind string

// The kinds of file.
const (
	Memory   Kind = "memory"
	Rule     Kind = "rule"
	Decision Kind = "decision"
	Pitfall  Kind = "pitfall"
	Freeze   Kind = "frozen"
	Log      Kind = "log"
	Build    Kind = "build"
)

const (
	recentLogs = 7
	maxFiles   = 400
	maxBytes   = 256 << 10 // of one file
)

// Git often ignores these, so they are looked for on disk as well as in the index.
var (
	privateFiles   = []string{"CLAUDE.local.md", "CLAUDE.md", "AGENTS.md", "GEMINI.md", "MEMORY.md", ".claude/CLAUDE.md"}
	privateFolders = []string{".claude/rules", ".claude/memory", ".claude/logs", ".cursor/rules", "memory", "memory-bank"}
)

// The first row that has a file's name, or else one of its folders, gives its kind.
var kinds = []struct {
	kind           Kind
	names, folders string
}{
	{Freeze, " frozen frozen-files frozen-fragments do-not-edit ", ""},
	{Pitfall, " pitfalls gotchas known-issues lessons lessons-learned ", " pitfalls "},
	{Decision, " decisions adr adrs ", " adr adrs decisions decision-records architecture-decisions "},
	{Log, " devlog worklog journal ", " logs log devlog dev-daily daily journal "},
	{Memory, " memory ", " memory memory-bank "},
	{Rule, " claude claude.local agents gemini conventions copilot-instructions .cursorrules .windsurfrules .clinerules ", ""},
}

// KindOf returns the kind of the file at a path from the root, or "" if it is no part of the project's memory.
func KindOf(name string) Kind {
	if name == "Makefile" || name == "package.json" {
		return Build
	}
	extension := path.Ext(name)
	if extension != ".md" && extension != ".mdc" && !strings.HasSuffix(extension, "rules") {
		return ""
	}
	dir, base := path.Split(strings.ReplaceAll(strings.ToLower(name), "_", "-"))
	base = strings.TrimSuffix(strings.TrimSuffix(base, ".md"), ".mdc")
	// Elsewhere, a "memory" or an "agents.md" is likely to be part of the product.
	isAtTop := dir == "" || strings.HasPrefix(dir, ".") || strings.HasPrefix(dir, "memory")
	for _, row := range kinds {
		switch {
		case !isAtTop && (row.kind == Memory || row.kind == Rule && !strings.HasPrefix(path.Base(name), strings.ToUpper(base))):
		case !isAtTop && row.kind == Log && dateIn(name).IsZero():
		case strings.Contains(row.names, " "+base+" "),
			slices.ContainsFunc(strings.Fields(row.folders), func(folder string) bool { return strings.Contains("/"+dir, "/"+folder+"/") }):
			return row.kind
		}
	}
	switch {
	case strings.HasPrefix(base, "adr-"):
		return Decision
	case strings.HasPrefix(dir, ".") && (strings.Contains(dir, "rules/") || strings.HasPrefix(dir, ".github/instructions/")):
		return Rule
	}
	return ""
}

// File is one file of a project's memory.
type File struct {
	Path string // from the root, or from the home folder
	Kind Kind
	Date time.Time // zero if unknown
	text.Lines
}

// Load reads the notes in the allowed files of a repository and, unless it is "", in the agent's own folder.
// Git's ignore rules do not count here, since they usually list a user's private notes for the agent.
func Load(snapshot *index.Snapshot, allowed func(path string) bool, folder string) (notes []Note) {
	mayRead := func(name string) bool { return allowed(name) && snapshot.Denied(name) == "" }
	names := slices.Clone(privateFiles)
	for _, file := range snapshot.Files {
		if file.Kind != kind.Vendored && file.Kind != kind.Test && file.Kind != kind.Data && KindOf(file.Path) != "" {
			names = append(names, file.Path)
		}
	}
	for _, private := range privateFolders {
		names = append(names, walk(snapshot.Repo.Root, private)...)
	}
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !mayRead(name) })
	files := read(snapshot.Repo.Root, names, KindOf)
	if folder != "" {
		resolved, _ := cache.RealPath(folder)
		own := slices.DeleteFunc(walk(folder, "."), func(name string) bool {
			inProject, isInside := listing.Within(snapshot.Repo.Root, filepath.Join(resolved, name))
			return isInside && !mayRead(inProject)
		})
		for _, file := range read(folder, own, func(name string) Kind { return KindOf("memory/" + name) }) {
			absolute := filepath.Join(folder, file.Path)
			if info, err := os.Stat(absolute); err == nil && file.Date.IsZero() { // in a repository, this would be the time of the checkout
				file.Date = info.ModTime()
			}
			file.Path = client.Abbreviate(absolute)
			files = append(files, file)
		}
	}
	for _, file := range files {
		notes = append(notes, file.notes()...)
	}
	return notes
}

func walk(root, folder string) (names []string) {
	_ = fs.WalkDir(os.DirFS(root), folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		if len(names) > maxFiles {
			return fs.SkipAll
		}
		return nil
	})
	return names
}

// read skips links, which could lead to any file. It goes through the names backwards, so that the limit on logs keeps the newest.
func read(root string, names []string, kindOf func(string) Kind) (files []*File) {
	tree, err := listing.OpenTree(root)
	if err != nil {
		return nil
	}
	defer tree.Close()
	logs := 0
	for _, name := range slices.Backward(names) {
		file := &File{Path: name, Kind: kindOf(name), Date: dateIn(name)}
		info := tree.Stat(name)
		isOverLimit := info.Size > maxBytes || len(files) == maxFiles || file.Kind == Log && logs == recentLogs
		if file.Kind == "" || info.Type != 0 || isOverLimit {
			continue
		}
		data, err := tree.Read(name)
		content, _, decodeErr := text.Decode(data)
		if err != nil || decodeErr != nil {
			continue
		}
		if file.Kind == Log {
			logs++
		}
		file.Lines = text.NewLines(content)
		files = append(files, file)
	}
	slices.Reverse(files)
	return files
}

var isoDate = text.Pattern(`20\d\d-[01]\d-[0-3]\d`)

func dateIn(s string) (date time.Time) {
	if strings.Contains(s, "20") {
		date, _ = time.Parse(time.DateOnly, isoDate().FindString(s))
	}
	return date
}
