package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"ctxpan/index/text"
	"ctxpan/ui"
	"ctxpan/ui/console"
)

const (
	progressDelay    = 200 * time.Millisecond // work that ends sooner shows no bar
	progressInterval = 50 * time.Millisecond
	progressWidth    = 24
)

// progressBar draws on stderr, if that is a terminal, and clears itself when the work is done.
type progressBar struct {
	label   string
	visible bool

	mu       sync.Mutex
	next     time.Time
	furthest int
	drawn    bool
}

func newProgressBar(label string) *progressBar {
	return &progressBar{label: label, visible: ui.IsTerminal(os.Stderr) && console.TakesEscapes(os.Stderr), next: time.Now().Add(progressDelay)}
}

func (b *progressBar) show(done, total int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.furthest = max(b.furthest, done) // workers report out of order
	switch {
	case b.furthest >= total && b.drawn:
		_, _ = fmt.Fprint(os.Stderr, "\r\x1b[K")
		b.drawn = false
	case b.furthest < total && b.visible && time.Now().After(b.next):
		filled := progressWidth * b.furthest / total
		_, _ = fmt.Fprintf(os.Stderr, "\r%s %s%s %s / %s\x1b[K", b.label,
			strings.Repeat("█", filled), strings.Repeat("░", progressWidth-filled), text.Number(b.furthest), text.Number(total))
		b.next, b.drawn = time.Now().Add(progressInterval), true
	}
}
