package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ctxpan/engine/agent"
	"ctxpan/engine/glob"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

const (
	maxGlobFiles         = 1000
	maxPinnedDefinitions = 10
)

var (
	errNoSuchFile = errors.New("no such file")
	// What stands between the path and the text in grep's output: ":12:" for a match, "-12-" for a line of context.
	grepNumber = text.Pattern(`:(\d+):|-(\d+)-`)
	// Given one file, grep and rg leave out its name.
	namelessGrepLine = text.Pattern(`^\d+[:-]`)
)

// Admit lets later calls see those of the pinned paths that git ignores, in place of any that were admitted before.
// It is for paths that the user spelled out, and never for those of an agent.
func (e *Engine) Admit(paths []string) { e.admitted.Store(&paths) }

// ReadPins reads pins as users write them: what ParsePin reads, lines of "grep -n", globs and names of definitions.
// Only the first kind can name a file that git ignores. The notes tell of grep's lines in files that cannot be packed.
func (e *Engine) ReadPins(ctx context.Context, written, excludes []string) (pins []retrieve.Pin, notes []string, err error) {
	var others []string
	for _, place := range written {
		pin, err := e.ParsePin(place)
		switch {
		case errors.Is(err, errNoSuchFile):
			others = append(others, place)
		case err != nil:
			return nil, nil, err
		default:
			pins = append(pins, pin)
		}
	}
	if others == nil { // no need to wait for the index
		return pins, nil, nil
	}
	var finder pinFinder
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		finder = pinFinder{Engine: e, snapshot: snapshot, excludes: glob.Resolve(slices.Concat(e.Settings.Exclude, excludes), snapshot.Paths())}
		for _, place := range others {
			err := finder.add(place)
			if err != nil && namelessGrepLine().MatchString(place) {
				err = fmt.Errorf("%w; if this line is from grep or rg, add -H so that it names its file", errNoSuchFile)
			}
			if err != nil {
				return fmt.Errorf("cannot pin %s: %w", text.Clip(place, maxNameBytes), err)
			}
		}
		return nil
	})
	if count := len(finder.passedOver); count > 0 {
		notes = []string{"left out the matches in " + text.Plural(count, "file") + " that cannot be packed, such as " + finder.passedOver[0]}
	}
	return append(pins, finder.pins...), notes, err
}

// pinFinder resolves the pins that are not paths.
type pinFinder struct {
	*Engine
	snapshot   *index.Snapshot
	excludes   []string
	pins       []retrieve.Pin
	passedOver []string
}

func (f *pinFinder) add(written string) error {
	if pin, isMatch := f.grepLine(written); isMatch {
		if _, found := f.snapshot.Find(pin.Path); found {
			f.pins = append(f.pins, pin)
		} else if !slices.Contains(f.passedOver, pin.Path) {
			f.passedOver = append(f.passedOver, pin.Path)
		}
		return nil
	}
	if f.isOutsideSparse(written) {
		return errors.New("it is " + listing.OutsideSparse + `; "git sparse-checkout add" brings it in`)
	}
	if strings.ContainsAny(written, "*?[{") && !strings.HasPrefix(written, "(*") { // or it is a method, as Go writes one
		return f.addGlob(written)
	}
	return f.addDefinitions(written)
}

// grepLine reads "path:12:text". A path may itself hold such a number, so each is tried.
func (f *pinFinder) grepLine(written string) (retrieve.Pin, bool) {
	for _, at := range grepNumber().FindAllStringIndex(written, -1) {
		if pin, err := f.ParsePin(written[:at[0]] + ":" + written[at[0]+1:at[1]-1]); err == nil {
			return pin, true
		}
	}
	return retrieve.Pin{}, false
}

func (f *pinFinder) isOutsideSparse(written string) bool {
	if match := pinnedLines().FindStringSubmatch(written); match != nil {
		written = match[1]
	}
	return slices.ContainsFunc(f.candidates(written), func(absolute string) bool {
		name, _ := listing.Within(f.Root, absolute)
		file, isListed := f.snapshot.Lookup(name)
		if !isListed {
			file, _ = f.snapshot.SkippedFolder(name)
		}
		return file.Skip == listing.OutsideSparse
	})
}

func (f *pinFinder) addGlob(written string) error {
	patterns := glob.Resolve([]string{f.Anchor(written)}, f.snapshot.Paths())
	if err := glob.Check(patterns); err != nil {
		return err
	}
	before := len(f.pins)
	for _, file := range f.snapshot.Files {
		if glob.Matches(patterns, file.Path) && !glob.Matches(f.excludes, file.Path) {
			f.pins = append(f.pins, retrieve.Pin{Path: file.Path})
		}
	}
	switch count := len(f.pins) - before; {
	case count == 0:
		return fmt.Errorf("%w in the project; an ignored one must be pinned by its path", errNoSuchFile)
	case count > maxGlobFiles:
		return fmt.Errorf("it matches over %d files: use --in to search within them", maxGlobFiles)
	}
	return nil
}

func (f *pinFinder) addDefinitions(written string) error {
	query := xref.ParseQuery(written)
	if query.Name == "" || len(written) > maxNameBytes || query.Path == "" && strings.Contains(written, "/") {
		return errNoSuchFile
	}
	if name, err := f.Locate(query.Path); err == nil {
		query.Path = name
	}
	resolver := xref.New(f.snapshot)
	sites := slices.DeleteFunc(resolver.Definitions(query), func(site xref.Site) bool {
		return glob.Matches(f.excludes, f.snapshot.Files[site.File].Path)
	})
	switch {
	case len(sites) == 0:
		return fmt.Errorf("%w or definition", errNoSuchFile)
	case len(sites) > maxPinnedDefinitions:
		return fmt.Errorf("it has %d definitions%s", len(sites), agent.Alternatives(resolver, sites))
	}
	for _, site := range sites {
		f.pins = append(f.pins, retrieve.Pin{Path: f.snapshot.Files[site.File].Path, Lines: site.Lines})
	}
	return nil
}
