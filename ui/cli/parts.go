package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"ctxpan/engine/pack"
	"ctxpan/engine/tokens"
	"ctxpan/index/text"
	"ctxpan/ui"
)

// splitting is how output is cut into parts. Its size is 0 if it goes whole.
type splitting struct {
	written string
	size    int
	counter tokens.Counter
}

func (f *outputFlags) addSplitFlag() {
	f.set.StringVar(&f.split.written, "split", "", "write numbered parts of at most `N` tokens, for a chat that caps a paste")
}

// readSplit checks the flag before any search is done.
func (f *outputFlags) readSplit(options pack.Options) (err error) {
	if !f.set.Changed("split") {
		return nil
	}
	f.split.size, err = positiveAmount("--split", f.split.written)
	switch {
	case err != nil:
		return err
	case f.split.size < pack.MinPartTokens:
		return fmt.Errorf("--split must be at least %d tokens", pack.MinPartTokens)
	case options.Format.Is(pack.JSON):
		return errors.New("--split cuts text for a chat, so it cannot go with JSON")
	case f.copy && (!ui.IsTerminal(os.Stdin) || !ui.IsTerminal(os.Stderr)):
		return errors.New("--split with --copy needs a terminal, to wait between the parts: write files with -o FILE instead")
	}
	f.split.counter, err = options.Counter()
	return err
}

// deliverParts is deliver, in parts if the user asked for that. It succeeds only once the last has gone.
func (f *outputFlags) deliverParts(ctx context.Context, output string) (delivery, error) {
	if f.split.size == 0 {
		return f.deliver(output)
	}
	parts := pack.Split(output, f.split.size, f.split.counter)
	var sent delivery
	for at, part := range parts {
		if f.copy && at > 0 && !proceed(ctx, fmt.Sprintf("Part %d of %d is copied. Paste it, then press Enter for the next.", at, len(parts))) {
			say("stopped before the last part, so no baseline has moved")
			return delivery{}, exitCode(exitCancelled)
		}
		one := *f
		one.file = f.partFile(at + 1)
		if one.file == f.file && !f.copy && !strings.HasSuffix(part, "\n") { // on stdout, each heading starts a line
			part += "\n"
		}
		var err error
		sent, err = one.deliver(part)
		if err != nil {
			return delivery{}, err
		}
	}
	summary := text.Plural(len(parts), "part")
	if first := f.partFile(1); first != f.file {
		f.removeParts(len(parts) + 1)
		sent.destination = strings.Replace(sent.destination, "written to ", "written to "+first+" … ", min(len(parts)-1, 1))
	}
	sent.destination = strings.TrimSuffix(summary+" · "+sent.destination, " · ")
	return sent, nil
}

// partFile turns "pack.xml" into "pack-2.xml".
func (f *outputFlags) partFile(number int) string {
	if f.file == "" || f.file == "-" {
		return f.file
	}
	extension := filepath.Ext(f.file)
	return strings.TrimSuffix(f.file, extension) + "-" + strconv.Itoa(number) + extension
}

// removeParts deletes the last parts of an earlier, longer text, which would pass for more of this one.
func (f *outputFlags) removeParts(from int) {
	for number := from; ; number++ {
		data, _ := text.ReadFile(f.partFile(number))
		if !strings.HasPrefix(string(data), pack.PartOpening+strconv.Itoa(number)+" of ") || os.Remove(f.partFile(number)) != nil {
			return
		}
	}
}
