package rank

import (
	"path"
	"slices"
	"strings"

	"ctxpan/engine/task"
	"ctxpan/engine/xref"
	"ctxpan/index"
)

// namedLine is a line that the task points at, and how surely.
type namedLine struct {
	number int
	worth  float32
}

// Frame is a line of the repository that a stack trace in the task passes through.
type Frame struct {
	File        index.ID
	Line, Depth int
}

// Frames returns the frames, the innermost first.
func (s *Search) Frames() []Frame {
	return slices.SortedStableFunc(slices.Values(s.frames), func(a, b Frame) int { return a.Depth - b.Depth })
}

var (
	byBaseKey = filesBy(func(name string) string { return task.PathKey(path.Base(name)) })
	byStemKey = filesBy(func(name string) string { return task.PathKey(xref.Stem(name)) })
)

// scoreMentions finds the files that the task names by path, by module, or in a stack trace.
func (s *Search) scoreMentions() {
	s.lines = map[index.ID][]namedLine{}
	named, modules, traced := s.newColumn(), s.newColumn(), s.newColumn()
	s.columns[pathNamed], s.columns[moduleNamed], s.columns[inTrace] = named, modules, traced
	s.columns[traceTop] = s.newColumn()
	byBase := byBaseKey(s.Snapshot)
	for _, name := range s.Task.Names { // such as Makefile
		isMentioned := func(mention task.Mention) bool { return path.Base(mention.Path) == name.Text }
		if ids := byBase.named(name.Text); ids != nil && (name.Text != strings.ToLower(name.Text) || slices.ContainsFunc(s.Task.Mentions, isMentioned)) {
			for _, id := range ids {
				named[id] = 1 / float32(len(ids))
			}
		}
	}

	depths := make([]bool, len(s.Task.Mentions)+1) // the frames that are in this repository
	matches := make([][]index.ID, len(s.Task.Mentions))
	for i, mention := range s.Task.Mentions {
		var shared int
		matches[i], shared = s.longestEnding(byBase.named(path.Base(mention.Path)), mention.Path, func(name string) string { return name })
		if shared == 1 && mention.Depth > 0 && strings.Contains(mention.Path, "/") && strings.Count(s.Files[matches[i][0]].Path, "/") > 1 {
			matches[i] = nil // another project's file of the same name
		}
		matches[i] = s.preferSpelled(matches[i], shared)
		depths[mention.Depth] = depths[mention.Depth] || matches[i] != nil
	}
	for i, mention := range s.Task.Mentions {
		target, worth := named, 1/float32(max(len(matches[i]), 1))
		if mention.Depth > 0 {
			depth := 0
			for _, isOurs := range depths[1 : mention.Depth+1] {
				depth += int(flag(isOurs))
			}
			target, worth = traced, worth/sqrt(max(depth, 1))
		}
		for _, id := range matches[i] {
			target[id] = max(target[id], worth)
			if mention.Depth > 0 && worth == 1 {
				s.columns[traceTop][id] = 1
			}
			if mention.Line > 0 && mention.Depth > 0 && len(matches[i]) == 1 {
				s.frames = append(s.frames, Frame{id, mention.Line, mention.Depth})
			}
			if mention.Line > 0 {
				s.lines[id] = append(s.lines[id], namedLine{mention.Line, worth})
			}
		}
		if matches[i] == nil && !strings.Contains(mention.Path, "/") {
			s.scoreModule(strings.Split(mention.Path, "."), modules)
		}
	}
}

// scoreModule finds the file that most of a dotted name spells.
func (s *Search) scoreModule(parts []string, modules column) {
	for length := len(parts); length >= 2; length-- {
		ids, shared := s.longestEnding(byStemKey(s.Snapshot).named(parts[length-1]), strings.Join(parts[:length], "/"), func(name string) string {
			if stem := xref.Stem(name); strings.HasPrefix(path.Base(name), stem+".") {
				return path.Join(path.Dir(name), stem)
			}
			return path.Dir(name)
		})
		if shared >= 2 {
			for _, id := range ids {
				modules[id] = max(modules[id], 1/float32(len(ids)))
			}
			return
		}
	}
}

// longestEnding returns the files whose spelling ends with most of the folders and name that written ends with.
func (s *Search) longestEnding(ids []index.ID, written string, spell func(path string) string) (best []index.ID, most int) {
	for _, id := range ids {
		a, b, shared := task.PathKey(spell(s.Files[id].Path)), written, 0
		for a != "." && b != "." && b != "/" && path.Base(a) == path.Base(b) {
			a, b, shared = path.Dir(a), path.Dir(b), shared+1
		}
		if shared > most {
			best, most = nil, shared
		}
		if shared == most {
			best = append(best, id)
		}
	}
	return best, most
}

// preferSpelled chooses among paths whose last parts differ only in their accents: those written as the task writes them.
func (s *Search) preferSpelled(ids []index.ID, parts int) []index.ID {
	ending := func(id index.ID) string {
		all := strings.Split(s.Files[id].Path, "/")
		return strings.Join(all[len(all)-parts:], "/")
	}
	if !slices.ContainsFunc(ids, func(id index.ID) bool { return ending(id) != ending(ids[0]) }) {
		return ids
	}
	spelled := slices.DeleteFunc(slices.Clone(ids), func(id index.ID) bool { return !s.Task.Spells(ending(id)) })
	if len(spelled) == 0 {
		return ids
	}
	return spelled
}
