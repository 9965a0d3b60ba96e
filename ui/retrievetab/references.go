package retrievetab

import (
	"context"
	"fmt"
	"path"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/browse"
	"ctxpan/engine/selection"
	"ctxpan/index"
	"ctxpan/ui/dialog"
	"ctxpan/ui/job"
)

// One key pins this many related definitions. The next press takes the next ones.
const pinnedAtOnce = 3

// relation is a way in which code is tied to a definition.
type relation struct {
	key    string
	plural string // with a place for the definition's name
	find   func(*index.Snapshot, browse.Cursor) []browse.Hit
}

var (
	callers = relation{"c", "callers of %s", browse.Callers}
	callees = relation{"m", "definitions that %s uses", browse.Callees}
	tests   = relation{"t", "tests of %s", browse.Tests}
)

// atDefinition returns the cursor on the definition that holds the preview's line, and its name.
// Between definitions it stands for the whole file.
func (t *Tab) atDefinition() (cursor browse.Cursor, name string) {
	def := t.preview.definition()
	if def == nil || !def.IsSymbol() {
		return browse.Cursor{Path: t.preview.path}, path.Base(t.preview.path)
	}
	return browse.Cursor{Path: t.preview.path, Line: def.Signature.Start, Name: def.Name}, selection.FullName(*def)
}

// atName is atDefinition, unless the user is on a name in the preview.
func (t *Tab) atName() (cursor browse.Cursor, name string) {
	if word := t.preview.name(); t.set.Focus == previewPane && word.Text != "" {
		return browse.Cursor{Path: t.preview.path, Line: t.preview.line(), Name: word.Text}, word.Text
	}
	return t.atDefinition()
}

// likeliestName is what a prompt for a name starts with.
func (t *Tab) likeliestName() string {
	if t.set.Focus != previewPane || len(t.preview.Code.Text) == 0 {
		return ""
	}
	cursor, _ := t.atName()
	return cursor.Name
}

// lookUp runs a search, and then show. Keys wait for it, as it may change what they act on.
func (t *Tab) lookUp(search func(*index.Snapshot, browse.Cursor) []browse.Hit, cursor browse.Cursor, show func([]browse.Hit) tea.Cmd) tea.Cmd {
	return t.lookingUp.Start(t.Ctx, func(ctx context.Context) job.Reply {
		hits, err := t.hits(ctx, func(snapshot *index.Snapshot) []browse.Hit { return search(snapshot, cursor) })
		return func() tea.Cmd {
			if err != nil {
				return t.Warn(err.Error())
			}
			return show(hits)
		}
	})
}

func (t *Tab) pickAmong(title string, hits []browse.Hit) *dialog.Dialog {
	return t.asPicker(dialog.Finder(title, "", dialog.Fuzzy(func() ([]dialog.Choice, error) { return choicesOf(hits), nil })))
}

// goToDefinition follows the name under the cursor. On its definition, it lists the uses instead.
func (t *Tab) goToDefinition() tea.Cmd {
	name := t.preview.name().Text
	if name != "" && t.preview.isDefinedHere(name) {
		return t.listUses()
	}
	cursor := browse.Cursor{Path: t.preview.path, Line: t.preview.line(), Name: name}
	return t.lookUp(browse.DefinitionsOf, cursor, func(hits []browse.Hit) tea.Cmd {
		switch {
		case len(hits) == 0 && name == "":
			return t.Say("there is no name on this line")
		case len(hits) == 0:
			return t.Say(name + " is not defined in this project, or is local")
		case len(hits) == 1:
			t.Say("esc goes back")
			return t.goTo(hits[0])
		}
		return t.Open(t.pickAmong("Go to", hits).GoingTo())
	})
}

func (t *Tab) listUses() tea.Cmd {
	cursor, name := t.atName()
	return t.lookUp(browse.Uses, cursor, func(hits []browse.Hit) tea.Cmd {
		hits = t.withoutExcluded(hits)
		if len(hits) == 0 {
			return t.Say("found no uses of " + name)
		}
		return t.Open(t.pickAmong("Uses of "+name, hits))
	})
}

func (t *Tab) withoutExcluded(hits []browse.Hit) []browse.Hit {
	isWanted := t.isWanted()
	return slices.DeleteFunc(hits, func(hit browse.Hit) bool { return !isWanted(hit.Pin.Path) })
}

// pinRelated pins the next few definitions that are tied to the one at the cursor, and says how many there are.
func (t *Tab) pinRelated(r relation) tea.Cmd {
	cursor, name := t.atDefinition()
	what := fmt.Sprintf(r.plural, name)
	return t.lookUp(r.find, cursor, func(hits []browse.Hit) tea.Cmd {
		hits = t.withoutExcluded(hits)
		left := slices.DeleteFunc(slices.Clone(hits), t.isPinned)
		next := left[:min(len(left), pinnedAtOnce)]
		message := fmt.Sprintf("pinned %d of %d %s", len(hits)-len(left)+len(next), len(hits), what)
		switch {
		case len(hits) == 0:
			return t.Say("found no " + what)
		case len(left) > len(next):
			message += " · " + r.key + " pins more"
		}
		t.Confirm(message)
		t.preview.WasMoved = true // the next press is about the same definition
		return t.pinHits(next)
	})
}
