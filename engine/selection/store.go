package selection

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"ctxpan/cache"
	"ctxpan/index/text"
)

// Last names the selection that the app had open most recently.
const Last = "last"

const (
	version    = 1
	keptDrafts = 50
	maxName    = 100

	namedFolder = "selections"
	draftFolder = "drafts"
)

// Store keeps the selections of the project at Root.
type Store struct{ Root string }

// record is the form of every file in the store.
type record struct {
	Version   int       `json:"version"`
	Selection Selection `json:"selection,omitzero"`
	Tasks     []string  `json:"tasks,omitempty"`
}

func (s Store) path(parts ...string) (string, error) {
	dir, err := cache.StateFolder(s.Root)
	return filepath.Join(dir, filepath.Join(parts...)), err
}

func (s Store) read(parts ...string) (r record, err error) {
	name, err := s.path(parts...)
	if err != nil {
		return r, err
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return r, err
	}
	content, _, err := text.Decode(data)
	if err == nil {
		err = json.Unmarshal([]byte(content), &r)
	}
	switch {
	case r.Version > version:
		return record{}, fmt.Errorf("%s has format version %d: it needs a newer ctxpan", name, r.Version)
	case err == nil && r.Version < 1:
		err = errors.New("it has no format version")
	case err == nil && slices.ContainsFunc(r.Selection.Pins, isMalformed):
		err = errors.New("a pin has no path, or impossible lines")
	}
	if err != nil {
		return record{}, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return r, nil
}

func isMalformed(pin Pin) bool {
	return pin.Path == "" || pin.Lines != text.Range{} && (pin.Lines.Start < 1 || pin.Lines.Len() < 1)
}

func (s Store) write(r record, parts ...string) error {
	name, err := s.path(parts...)
	if err != nil {
		return err
	}
	r.Version = version
	data, err := json.MarshalIndent(r, "", "  ")
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(name), cache.PrivateDir)); err != nil {
		return err
	}
	s.recordOwner()
	return cache.WriteFile(name, append(data, '\n'))
}

func (s Store) remove(parts ...string) error {
	name, err := s.path(parts...)
	if err == nil {
		err = os.Remove(name)
	}
	return unlessMissing(err)
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// CheckName rejects a name that a selection cannot be saved under.
func CheckName(name string) error {
	isOdd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("-_.# ", r)
	}
	switch {
	case strings.EqualFold(name, Last):
		return fmt.Errorf("the name %q is kept for the most recent selection", Last)
	case !filepath.IsLocal(name+".json") && !strings.ContainsFunc(name, isOdd): // such as NUL, on Windows
		return fmt.Errorf("%q cannot name a selection: it is the name of a device", name)
	case name == "" || name[0] == '.' || len(name) > maxName || strings.ContainsFunc(name, isOdd):
		return fmt.Errorf("%q cannot name a selection: use letters, digits, spaces and - _ . #", name)
	}
	return nil
}

// Has reports whether a selection of this name is saved, even a damaged one.
func (s Store) Has(name string) bool {
	s.reclaim()
	_, err := s.read(namedFolder, name+".json")
	return !errors.Is(err, fs.ErrNotExist)
}

// Save keeps a selection under a name, in place of any other of that name.
func (s Store) Save(name string, chosen Selection) error {
	if err := CheckName(name); err != nil {
		return err
	}
	return s.write(record{Selection: chosen}, namedFolder, name+".json")
}

// Load returns the selection with a name, or the Last, as it was saved; see Follow.
func (s Store) Load(name string) (Selection, error) {
	if name == Last {
		s.reclaim()
		drafts := s.entries(draftFolder)
		if len(drafts) == 0 {
			return Selection{}, errors.New("the app has not been used in this project, so there is no last selection")
		}
		return s.Open(drafts[0])
	}
	if err := CheckName(name); err != nil {
		return Selection{}, err
	}
	if !s.Has(name) {
		return Selection{}, fmt.Errorf("no selection %q in this project: there is %s", name, strings.Join(s.Names(), ", "))
	}
	return s.Open(Entry{Name: name})
}

// Entry is a saved selection: a named one, or the draft that a run of the app left.
type Entry struct {
	Name    string
	IsDraft bool
	Saved   time.Time
}

func (e Entry) place() []string {
	if e.IsDraft {
		return []string{draftFolder, e.Name + ".json"}
	}
	return []string{namedFolder, e.Name + ".json"}
}

// Open reads an entry.
func (s Store) Open(entry Entry) (Selection, error) {
	r, err := s.read(entry.place()...)
	return r.Selection, err
}

// Delete removes an entry.
func (s Store) Delete(entry Entry) error { return s.remove(entry.place()...) }

// List returns the named selections and then the drafts, each newest first.
func (s Store) List() []Entry {
	s.reclaim()
	return append(s.entries(namedFolder), s.entries(draftFolder)...)
}

// Names lists what Load takes.
func (s Store) Names() (names []string) {
	s.reclaim()
	for _, entry := range s.entries(namedFolder) {
		names = append(names, entry.Name)
	}
	return append(names, Last)
}

func (s Store) entries(folder string) (entries []Entry) {
	dir, err := s.path(folder)
	if err != nil {
		return nil
	}
	files, _ := os.ReadDir(dir)
	for _, file := range slices.Backward(files) { // names are start times, so a tie goes to the draft that was started last
		name, isOurs := strings.CutSuffix(file.Name(), ".json")
		if info, err := file.Info(); err == nil && isOurs {
			entries = append(entries, Entry{name, folder == draftFolder, info.ModTime()})
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Saved.Compare(a.Saved) })
	return entries
}
