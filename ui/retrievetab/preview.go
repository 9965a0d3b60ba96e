package retrievetab

import (
	"context"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/selection"
	"ctxpan/index"
	"ctxpan/index/text"
	"ctxpan/ui/job"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/views"
)

const (
	// A file shows after this long, however little of it is highlighted. The rest follows.
	firstHighlight = 60 * time.Millisecond
	cachedPreviews = 24
)

// preview is the pane that shows the file under the cursor. The last file stays until the next has loaded, so nothing flickers.
type preview struct {
	panes.Text
	session *session.Session
	files   *fileList
	current func() views.FileRow

	path string
	loadedFile
	failure     error
	anchor      int // the line on which a range began, or 0
	nameAt      namePlace
	destination *bookmark // where the cursor goes once that file has loaded

	wanted  fileVersion
	loading job.Latest
	cache   map[fileVersion]loadedFile
}

// fileVersion is a file in one state of the tree.
type fileVersion struct{ path, state string }

type loadedFile struct {
	doc    *index.Document
	lines  []views.Line
	hashes selection.LineHashes
}

func newPreview(s *session.Session, files *fileList, current func() views.FileRow) *preview {
	p := &preview{session: s, files: files, current: current, cache: map[fileVersion]loadedFile{}}
	p.Text = panes.Text{Shell: s.Shell, Stops: p.regionStarts, StopName: "region"}
	return p
}

// sync loads the file that is the current one.
func (p *preview) sync() tea.Cmd {
	row := p.current()
	if !row.IsFile {
		p.loading.Stop()
		p.wanted = fileVersion{}
		p.open("", loadedFile{})
		return nil
	}
	cmd := p.load(fileVersion{row.Path, p.session.State})
	p.mark(row)
	return cmd
}

// isLoadingFile reports whether the preview has yet to show the current file.
func (p *preview) isLoadingFile() bool { return p.loading.Running() && p.path != p.wanted.path }

func (p *preview) load(wanted fileVersion) tea.Cmd {
	if wanted == p.wanted {
		return nil
	}
	p.wanted = wanted
	if file, isCached := p.cache[wanted]; isCached {
		p.loading.Stop()
		p.open(wanted.path, file)
		return nil
	}
	read := p.session.DocumentReader()
	return p.loading.Start(p.session.Ctx, func(ctx context.Context) job.Reply {
		doc, err := read(ctx, wanted.path)
		if err != nil {
			return func() tea.Cmd {
				p.open(wanted.path, loadedFile{})
				p.failure = err
				return nil
			}
		}
		ctx, cancel := context.WithTimeout(ctx, firstHighlight)
		defer cancel()
		return p.highlight(ctx, wanted, doc)
	})
}

// highlight colours a file until ctx ends. Its reply shows that much, and starts on the rest.
func (p *preview) highlight(ctx context.Context, version fileVersion, doc *index.Document) job.Reply {
	file := loadedFile{doc, views.Highlight(ctx, p.session.Theme, version.path, doc.Text), selection.HashLines(doc.Text)}
	isComplete := ctx.Err() == nil
	return func() tea.Cmd {
		p.open(version.path, file)
		if !isComplete {
			return p.loading.Start(p.session.Ctx, func(ctx context.Context) job.Reply { return p.highlight(ctx, version, doc) })
		}
		if len(p.cache) == cachedPreviews {
			clear(p.cache)
		}
		p.cache[version] = file
		return nil
	}
}

func (p *preview) open(path string, file loadedFile) {
	code := &p.Code
	if path != p.path {
		p.WasMoved, p.anchor, code.Scroll = false, 0, views.Scroll{}
		p.nameAt, code.Left = namePlace{}, 0
	} else if p.doc != nil && file.doc != nil { // the user's place stays on its code
		cursor := p.hashes.Moved(code.Cursor+1, file.hashes) - 1
		code.Scroll = views.Scroll{Cursor: cursor, Top: max(code.Top+cursor-code.Cursor, 0)}
		if p.anchor > 0 {
			p.anchor = p.hashes.Moved(p.anchor, file.hashes)
		}
	}
	p.path, p.loadedFile, code.Text, p.failure = path, file, file.lines, nil
}

// mark sets which lines are packed, pinned and matched, and opens a file at its best region.
func (p *preview) mark(row views.FileRow) {
	if p.path != row.Path || p.doc == nil {
		return
	}
	code := &p.Code
	code.Packed, code.Pinned = nil, linesIn(p.session.Chosen.Pins, row.Path)
	code.Omitted, code.Sent = linesIn(p.session.Chosen.Omitted, row.Path), row.Sent
	if row.Packed != nil {
		code.Packed = row.Packed.Ranges
	}
	if p.session.Result != nil {
		cycle := p.session.Result.Cycles[p.files.cycle]
		code.Terms = views.NewTerms(cycle.Keywords, cycle.Learned)
	}
	if to := p.destination; to != nil && to.path == p.path {
		code.Scroll, code.Left, p.nameAt = to.scroll, 0, to.name
		p.destination, p.WasMoved = nil, true
	}
	if best := slices.Concat(code.Pinned, row.Best(), code.Packed); !p.WasMoved && len(best) > 0 {
		p.Jump(best[0].Start - 1)
	}
}

// regionStarts lists where the packed, pinned and likely regions start.
func (p *preview) regionStarts() (starts []int) {
	row := p.current()
	if row.Path != p.path {
		return nil
	}
	for _, r := range slices.Concat(p.Code.Packed, p.Code.Pinned, row.Best()) {
		starts = append(starts, r.Start-1)
	}
	return starts
}

func (p *preview) View(focused bool) views.Pane {
	t, code := p.session.Theme, p.Code
	code.Focused, code.Selected = focused, p.selected()
	if focused {
		code.Name = p.name()
	}
	pane := views.Pane{Title: views.Title(t, "Preview", focused), Rows: code.Lines(t, p.Width, p.Height), Top: code.Top, Total: len(code.Text)}
	if p.path != "" {
		pane.Title = views.Path(t, pane.Title[0].Style, p.path, p.Width-4)
	}
	if p.doc != nil && p.definition() != nil { // a region may open far below its signature
		pane.Foot = views.Muted(t, "in "+selection.FullName(*p.definition()))
	}
	switch row := p.current(); {
	case !row.IsFile:
		pane.Rows = views.Why(t, row, nil, p.Width)
	case p.failure != nil:
		pane.Rows = views.Notice(t, p.Width, p.Height, p.failure.Error())
	case p.doc == nil:
	case len(code.Text) == 0:
		pane.Rows = views.Notice(t, p.Width, p.Height, "This file is empty")
	case p.anchor > 0:
		pane.Note = views.Line{views.S(t.Accent, "space pins "+views.Spans([]text.Range{code.Selected}))}
	case p.session.Result != nil && p.files.isLastCycle(): // only that one is packed
		pane.Note = p.lineCounts()
	}
	return pane
}

// lineCounts says how much of the file the pack holds, and how much it leaves out because the model has it.
func (p *preview) lineCounts() views.Line {
	t, packed, sent := p.session.Theme, text.CountLines(p.Code.Packed), text.CountLines(p.Code.Sent)
	ofAll := " of " + text.Plural(len(p.Code.Text), "line")
	if packed == 0 && sent > 0 {
		return views.Muted(t, "╎"+text.Number(sent)+ofAll+" sent")
	}
	counts := views.Line{views.S(t.Good, "▌"), views.S(t.Muted, text.Number(packed)+ofAll+" packed")}
	if sent > 0 {
		counts = append(counts, views.S(t.Muted, " · ╎"+text.Number(sent)+" sent"))
	}
	return counts
}
