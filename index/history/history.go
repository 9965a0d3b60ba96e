// Package history reads the commits that led to a tree. It never sees a later one.
package history

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ctxpan/cache"
	"ctxpan/index/git"
)

const (
	// Depth is how many commits are read.
	Depth = 8000
	// A commit that touches more files is a mass change, such as reformatting, and says nothing about any one of them.
	maxFiles = 40
)

// Commit is one change. Files are positions in Log.Paths.
type Commit struct {
	Subject string
	Author  string
	Files   []int32
}

// Log holds commits, newest first, without merges.
type Log struct {
	Commits []Commit
	Paths   []string

	keys     string // for each commit, the start of its id and a digest of its parents
	terms    []string
	postings lists
}

const (
	idLength, keyLength = 10, 16
	// This ends the key of a commit whose files are unknown. It matches no digest, so the next Read tries again.
	incompleteMark = "------"
)

type change struct {
	subject, author string
	paths           []string
	lacksPaths      bool // a treeless clone has the commit, but not its trees
}

// Read returns the log that ends at head, asking git only for the commits that earlier lacks.
func Read(ctx context.Context, dir, head string, earlier *Log) (Record, error) {
	if head == "" {
		return Record{}, nil
	}
	out, err := git.Run(ctx, dir, "rev-list", "--no-merges", "--parents", "--max-count="+strconv.Itoa(Depth), head, "--")
	if err != nil {
		return Record{}, err
	}
	known := make(map[string]int, len(earlier.Commits))
	for i := range earlier.Commits {
		known[earlier.keys[i*keyLength:][:keyLength]] = i
	}
	// Parents are part of the key, since deepening a shallow clone changes what its oldest commit did.
	var ids, keys []string
	var missing strings.Builder
	for line := range strings.Lines(out) {
		id := strings.Fields(line)[0]
		key := (id[:idLength] + cache.Key(line))[:keyLength]
		ids, keys = append(ids, id), append(keys, key)
		if _, ok := known[key]; !ok {
			missing.WriteString(id + "\n")
		}
	}
	fresh, err := readChanges(ctx, dir, missing.String())
	if err != nil {
		return Record{}, err
	}
	for i, id := range ids {
		if fresh[id].lacksPaths {
			keys[i] = id[:idLength] + incompleteMark
		}
	}
	log := Log{keys: strings.Join(keys, "")}
	positions := map[string]int32{}
	for i, id := range ids {
		if at, ok := known[keys[i]]; ok {
			log.add(earlier.change(at), positions)
		} else {
			log.add(fresh[id], positions)
		}
	}
	return log.record(), nil
}

func readChanges(ctx context.Context, dir, ids string) (map[string]change, error) {
	if ids == "" {
		return nil, nil
	}
	const format = "--format=%x00%x00%H %an%n%s"
	out, err := git.Pipe(ctx, dir, ids, "diff-tree", "--stdin", "-r", "-z", "--root", "--always",
		"--name-only", "--no-renames", "--encoding=UTF-8", format)
	changes := parseChanges(out)
	if err == nil || !git.IsPartial(ctx, dir) {
		return changes, err
	}
	// Git stopped at the first tree that the clone lacks. The remaining commits still have their subjects.
	out, err = git.Pipe(ctx, dir, ids, "log", "--stdin", "--no-walk", "--no-show-signature", "-z", "--encoding=UTF-8", format)
	for id, c := range parseChanges(out) {
		if _, isRead := changes[id]; !isRead {
			changes[id] = change{subject: c.subject, author: c.author, lacksPaths: true}
		}
	}
	return changes, err
}

func parseChanges(out string) map[string]change {
	changes := map[string]change{}
	for entry := range strings.SplitSeq(out, "\x00\x00") {
		records := git.Records(entry)
		if len(records) == 0 {
			continue
		}
		header, subject, _ := strings.Cut(records[0], "\n")
		id, author, _ := strings.Cut(header, " ")
		paths := records[1:]
		if len(paths) > maxFiles {
			paths = nil
		} else if len(paths) > 0 {
			paths[0] = strings.TrimPrefix(paths[0], "\n")
		}
		changes[id] = change{subject: subject, author: author, paths: paths}
	}
	return changes
}

func (l *Log) change(at int) change {
	commit := l.Commits[at]
	c := change{subject: commit.Subject, author: commit.Author}
	for _, file := range commit.Files {
		c.paths = append(c.paths, l.Paths[file])
	}
	return c
}

func (l *Log) add(c change, positions map[string]int32) {
	commit := Commit{Subject: c.subject, Author: c.author}
	for _, path := range c.paths {
		position, ok := positions[path]
		if !ok {
			position = int32(len(l.Paths))
			positions[path], l.Paths = position, append(l.Paths, path)
		}
		commit.Files = append(commit.Files, position)
	}
	l.Commits = append(l.Commits, commit)
}

// Find returns the commit whose id starts with prefix.
func (l *Log) Find(prefix string) (Commit, bool) {
	for i, commit := range l.Commits {
		if strings.HasPrefix(l.keys[i*keyLength:], prefix[:min(len(prefix), idLength)]) {
			return commit, true
		}
	}
	return Commit{}, false
}

// WithTerm returns the positions of the commits that have term in their subject.
func (l *Log) WithTerm(term string) []int32 {
	if at, found := slices.BinarySearch(l.terms, term); found {
		return l.postings.at(at)
	}
	return nil
}

// Touching returns the commits that changed path, newest first.
func (l *Log) Touching(path string) []Commit {
	position := int32(slices.Index(l.Paths, path))
	var commits []Commit
	for _, commit := range l.Commits {
		if slices.Contains(commit.Files, position) {
			commits = append(commits, commit)
		}
	}
	return commits
}

// MainAuthors returns up to limit people, those with the most commits first.
func MainAuthors(commits []Commit, limit int) []string {
	counts := map[string]int{}
	for _, commit := range commits {
		counts[commit.Author]++
	}
	authors := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	return authors[:min(limit, len(authors))]
}
