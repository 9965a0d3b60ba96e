package retrievetab

import (
	"context"
	"path"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/browse"
	"ctxpan/index"
	"ctxpan/index/text"
	"ctxpan/ui/job"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/views"
)

// tree is the pane that shows the whole project, in place of the list of files.
type tree struct {
	*session.Session
	panes.Size
	root    *browse.Node
	state   string // of the work tree that root was asked for
	loading job.Latest

	isOpen map[string]bool // by a folder's path
	rows   []views.TreeRow
	scroll views.Scroll
	wanted string // where the cursor goes once the tree has loaded
}

func (t *tree) sync() tea.Cmd {
	if t.state == t.State {
		return nil
	}
	t.state = t.State
	return t.loading.Start(t.Ctx, func(ctx context.Context) job.Reply {
		var root *browse.Node
		err := t.Engine.With(ctx, func(snapshot *index.Snapshot) error {
			root = browse.Tree(snapshot.Files)
			return nil
		})
		return func() tea.Cmd {
			if err != nil {
				return t.Warn(err.Error())
			}
			if t.root != nil {
				t.wanted = t.current().Path
			}
			t.root = root
			t.reveal(t.wanted)
			return nil
		}
	})
}

// reveal opens the folders above a path, and puts the cursor on it.
func (t *tree) reveal(name string) {
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		t.isOpen[dir] = true
	}
	t.wanted, t.rows = name, nil
	if t.root != nil {
		t.list(t.root, 0)
	}
	if at := slices.IndexFunc(t.rows, func(row views.TreeRow) bool { return row.Path == name }); at >= 0 {
		t.scroll.Cursor = at
	}
	t.Move(0)
}

func (t *tree) list(folder *browse.Node, depth int) {
	for _, node := range folder.Children {
		row := views.TreeRow{Node: node, Depth: depth, IsOpen: node.IsFolder() && t.isOpen[node.Path]}
		t.rows = append(t.rows, row)
		if row.IsOpen {
			t.list(node, depth+1)
		}
	}
}

// current returns the node under the cursor, or a zero one.
func (t *tree) current() *browse.Node {
	if len(t.rows) == 0 {
		return &browse.Node{}
	}
	return t.rows[t.scroll.Cursor].Node
}

func (t *tree) toggleFolder() {
	name := t.current().Path
	t.isOpen[name] = !t.isOpen[name]
	t.reveal(name)
}

// leave closes the folder under the cursor, or else goes to the one above.
func (t *tree) leave() {
	if len(t.rows) == 0 {
		return
	}
	here := t.rows[t.scroll.Cursor]
	if here.IsOpen {
		t.toggleFolder()
		return
	}
	for at, row := range slices.Backward(t.rows[:t.scroll.Cursor]) {
		if row.Depth < here.Depth {
			t.scroll.Cursor = at
			return
		}
	}
}

func (t *tree) Move(rows int) { t.scroll = t.scroll.To(t.scroll.Cursor+rows, len(t.rows), t.Height) }

func (t *tree) Click(_, row int) tea.Cmd {
	if t.scroll.Top+row < len(t.rows) {
		t.scroll.Cursor = t.scroll.Top + row
		t.toggleFolder()
	}
	return nil
}

// packed returns the tokens that the pack has of a file or a folder.
func (t *tree) packed(name string) (tokens int) {
	if t.Result == nil {
		return 0
	}
	for _, file := range t.Result.Pack.Files {
		if isUnder(file.Path, name) {
			tokens += file.Tokens
		}
	}
	return tokens
}

func isUnder(name, folder string) bool {
	rest, found := strings.CutPrefix(name, folder)
	return found && (rest == "" || rest[0] == '/')
}

func (t *tree) standing(node *browse.Node) views.Standing {
	row := views.FileRow{Path: node.Path}
	applyChoices(t.Chosen, &row)
	for _, pin := range t.Chosen.Pins {
		if row.Standing == views.Ranked && !pin.Missing && isUnder(pin.Path, node.Path) {
			return views.PartlyPinned
		}
	}
	return row.Standing
}

func (t *tree) View(focused bool) views.Pane {
	theme := t.Theme
	pane := views.Pane{Title: views.Title(theme, "Project", focused), Note: views.Muted(theme, "tokens packed / in all"), Top: t.scroll.Top, Total: len(t.rows)}
	for at := t.scroll.Top; at < min(t.scroll.Top+t.Height, len(t.rows)); at++ {
		row := t.rows[at]
		line := row.Line(theme, t.standing(row.Node), t.packed(row.Path), t.Width-1)
		pane.Rows = append(pane.Rows, views.Row(theme, line, t.Width, at == t.scroll.Cursor, focused))
	}
	if t.root != nil {
		pane.Foot = views.Muted(theme, text.Plural(t.root.Files, "file")+" · ~"+views.ShortCount(t.root.Tokens)+" tokens")
	}
	return pane
}
