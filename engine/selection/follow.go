package selection

import (
	"bytes"
	"context"
	"path"
	"slices"

	"ctxpan/engine"
	"ctxpan/engine/pack"
	"ctxpan/index"
	"ctxpan/index/text"
)

// A file is taken for a renamed one if it has this share of its lines, as in git.
const renameSimilarity = 0.5

// Admit lets the engine see the git-ignored files that the selection pins. It is for the user's own searches, never an agent's.
func (s Selection) Admit(e *engine.Engine) {
	paths := make([]string, len(s.Pins))
	for i, pin := range s.Pins {
		paths[i] = pin.Path
	}
	e.Admit(paths)
}

// Follow returns the selection with its pins where their code is now, and notes on those that were renamed or went missing.
func (s Selection) Follow(ctx context.Context, e *engine.Engine) (followed Selection, notes []string, err error) {
	if len(s.Pins)+len(s.Omitted) == 0 {
		s.Tree = nil
		return s, nil, nil
	}
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		followed, notes = s.Clone(), nil
		var tree LineHashes
		for id := range snapshot.Files {
			tree = tree.with(snapshot.Files[id].Path)
		}
		if !bytes.Equal(tree, s.Tree) { // an unchanged one is kept, so that the undo stack holds one copy
			followed.Tree = tree
		}
		for i, old := range s.Pins {
			pin := follow(snapshot, old, s.Tree)
			followed.Pins[i] = pin
			switch {
			case pin.Missing && !old.Missing:
				notes = With(notes, "pinned "+old.String()+" is missing")
			case pin.Path != old.Path:
				notes = With(notes, "pinned "+old.Path+" is now "+pin.Path)
				followed.SetDetail(pin.Path, s.Details[old.Path])
				followed.SetDetail(old.Path, pack.Auto)
			}
		}
		for i, old := range s.Omitted {
			followed.Omitted[i] = follow(snapshot, old, s.Tree)
		}
		return nil
	})
	return followed, notes, err
}

func follow(snapshot *index.Snapshot, pin Pin, tree LineHashes) Pin {
	missing := pin
	missing.Missing = true
	id, found := snapshot.Find(pin.Path)
	if !found && pin.Seen == nil { // it was never seen as a file, so it may be a folder
		pin.Missing = !slices.ContainsFunc(snapshot.Files, func(file index.File) bool { return pin.Covers(file.Path) })
		return pin
	}
	if !found {
		id, found = renamed(snapshot, pin, tree)
		if !found {
			return missing
		}
	}
	doc := snapshot.Document(id)
	now := HashLines(doc.Text)
	if pin.Lines.Start > 0 {
		if named := definitionsNamed(doc, pin.Definition); pin.Seen == nil && named != nil { // it was chosen from an outline, which may be older
			pin.Lines = slices.MinFunc(named, func(a, b text.Range) int { return distance(a, pin.Lines) - distance(b, pin.Lines) })
		}
		if pin.Seen != nil && !bytes.Equal(pin.Seen, now) {
			pin.Lines, found = relocate(pin.Seen.lines(), now.lines(), pin.Lines, definitionsNamed(doc, pin.Definition))
			if !found {
				return missing
			}
		}
		pin.Lines.End = min(pin.Lines.End, doc.Count())
		if pin.Lines.Len() < 1 {
			return missing
		}
		pin.Definition = definitionWith(doc, pin.Lines)
	}
	pin.Path, pin.Seen, pin.Missing = snapshot.Files[id].Path, now, false
	return pin
}

func definitionsNamed(doc *index.Document, name string) (found []text.Range) {
	for _, def := range doc.Definitions {
		if name != "" && FullName(def) == name && def.Lines.End <= doc.Count() {
			found = append(found, def.Lines)
		}
	}
	return found
}

// renamed finds the file that a pin's file became: the most alike of those that the tree did not have before.
func renamed(snapshot *index.Snapshot, pin Pin, tree LineHashes) (best index.ID, found bool) {
	old, before, toBeat := tree.lines(), pin.Seen.lines(), renameSimilarity
	slices.Sort(old)
	for id, file := range snapshot.Files {
		if _, isOld := slices.BinarySearch(old, string(LineHashes{}.with(file.Path))); isOld || len(old) == 0 {
			continue
		}
		score := similarity(before, HashLines(snapshot.Text(index.ID(id))).lines())
		if score > toBeat || score == toBeat && (!found || path.Base(file.Path) == path.Base(pin.Path)) {
			best, found, toBeat = index.ID(id), true, score
		}
	}
	return best, found
}
