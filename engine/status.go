package engine

import (
	"cmp"
	"context"
	"strings"

	"ctxpan/cache"
	"ctxpan/engine/language"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
	"ctxpan/index/git"
	"ctxpan/index/history"
	"ctxpan/index/lang"
	"ctxpan/index/text"
)

const shownAuthors = 3

// Status describes a project and its index.
type Status struct {
	Root        string          `json:"root"`
	Git         bool            `json:"git"`
	Branch      string          `json:"branch"`
	Head        string          `json:"head"`
	Files       int             `json:"files"`
	Bytes       int64           `json:"bytes"`
	Uncommitted int             `json:"uncommitted"`
	Languages   map[string]int  `json:"languages"`
	Imports     int             `json:"imports"`
	Commits     int             `json:"commits"`
	Authors     []string        `json:"authors"`
	IndexDir    string          `json:"index_dir"`
	IndexBytes  int64           `json:"index_bytes"`
	CacheDir    string          `json:"cache_dir"`
	CacheBytes  int64           `json:"cache_bytes"`
	Skipped     []retrieve.Skip `json:"skipped"`
	language.Detection
}

// Status brings the index up to date and describes it.
func (e *Engine) Status(ctx context.Context) (status Status, err error) {
	err = e.With(ctx, func(snapshot *index.Snapshot) (err error) {
		commits := snapshot.History().Commits
		status = Status{
			Root: e.Root, Git: snapshot.Repo.Dir != "", Head: snapshot.Repo.Head, Files: len(snapshot.Files), Languages: map[string]int{},
			Commits: len(commits), Authors: text.NonNil(history.MainAuthors(commits, shownAuthors)), Skipped: []retrieve.Skip{},
		}
		status.Detection = e.Language(snapshot)
		if status.Git {
			branch, _ := git.Run(ctx, e.Root, "branch", "--show-current")
			status.Branch = strings.TrimSpace(branch)
		}
		for id, file := range snapshot.Files {
			status.Bytes += file.Size
			status.Imports += len(snapshot.Graph()[id])
			if file.Uncommitted {
				status.Uncommitted++
			}
			if lang.Named(file.Language).Category == lang.Code {
				status.Languages[file.Language]++
			}
		}
		for _, file := range snapshot.Skipped {
			status.Skipped = append(status.Skipped, retrieve.Skip{Path: file.Path, Reason: file.Skip})
		}
		status.IndexDir, err = index.Location(snapshot.Repo)
		if err == nil {
			status.CacheDir, err = cache.Dir()
		}
		status.IndexBytes, status.CacheBytes = cache.Size(status.IndexDir), cache.Size(status.CacheDir)
		return err
	})
	return status, err
}

// Language detects the language of the project in a snapshot.
func (e *Engine) Language(snapshot *index.Snapshot) language.Detection {
	return language.Detect(snapshot.Files, e.Settings.Prime.LanguageThreshold)
}

// FileStatus is what the index knows of one file.
type FileStatus struct {
	Path        string   `json:"path"`
	Skipped     string   `json:"skipped,omitzero"`
	Kind        string   `json:"kind,omitzero"`
	Language    string   `json:"language,omitzero"`
	Encoding    string   `json:"encoding,omitzero"`
	Uncommitted bool     `json:"uncommitted"`
	Definitions int      `json:"definitions"`
	Imports     []string `json:"imports"`
	ImportedBy  []string `json:"imported_by"`
	Commits     int      `json:"commits"`
	Authors     []string `json:"authors"`
}

// FileStatus explains the file at a path from the root.
func (e *Engine) FileStatus(ctx context.Context, path string) (status FileStatus, err error) {
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		commits := snapshot.History().Touching(path)
		status = FileStatus{Path: path, Commits: len(commits), Authors: text.NonNil(history.MainAuthors(commits, shownAuthors)), Imports: []string{}, ImportedBy: []string{}}
		file, known := snapshot.Lookup(path)
		id, searchable := snapshot.Find(path)
		status.Skipped = file.Skip
		if !known {
			status.Skipped = "not listed: it is ignored, or is not a file"
			if rule, err := git.Pipe(ctx, e.Root, "./"+path+"\x00", "check-ignore", "--verbose", "--stdin", "-z"); err == nil {
				status.Skipped = "ignored by " + strings.Join(git.Records(rule)[:3], ":")
			}
		}
		if !searchable {
			return nil
		}
		status.Kind, status.Language, status.Encoding = file.Kind.String(), file.Language, cmp.Or(file.Encoding, "UTF-8")
		status.Uncommitted, status.Definitions = file.Uncommitted, len(snapshot.Outline(id).Definitions)
		for _, other := range snapshot.Graph()[id] {
			status.Imports = append(status.Imports, snapshot.Files[other].Path)
		}
		for _, other := range snapshot.Importers(id) {
			status.ImportedBy = append(status.ImportedBy, snapshot.Files[other].Path)
		}
		return nil
	})
	return status, err
}
