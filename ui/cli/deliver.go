package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ctxpan/engine/glob"
	"ctxpan/index/listing"
	"ctxpan/ui"
	"ctxpan/ui/clipboard"
)

// delivery says where output went.
type delivery struct {
	destination string // in words, for the summary
	isConfirmed bool   // false if it went only by a route that never answers
}

// arrived reports whether the reader has the output, and so whether a baseline may move.
// It asks about an unconfirmed copy. With nobody to ask, the answer is no.
func (d delivery) arrived(ctx context.Context) bool {
	if d.isConfirmed {
		return true
	}
	canAsk := ui.IsTerminal(os.Stdin) && ui.IsTerminal(os.Stderr)
	if canAsk && confirm(ctx, "The terminal does not confirm a copy. Paste it: did it arrive?") {
		return true
	}
	say("the baseline has not moved, as the copy is unconfirmed; -o FILE writes a file")
	return false
}

// deliver sends output where the flags say.
func (f *outputFlags) deliver(output string) (delivery, error) {
	var destinations []string
	isConfirmed := true
	switch {
	case f.file == "-" || f.file == "" && !f.copy:
		if _, err := os.Stdout.WriteString(output); err != nil {
			return delivery{}, err
		}
	case f.file != "":
		if err := os.WriteFile(f.file, []byte(output), 0o666); err != nil {
			return delivery{}, fmt.Errorf("cannot write the pack: %w", err)
		}
		destinations = append(destinations, "written to "+f.file)
	}
	if f.copy {
		receipt, err := clipboard.Copy(context.Background(), output)
		switch {
		case err != nil && f.file == "":
			return delivery{}, fmt.Errorf("%w: write a file with -o FILE instead", err)
		case err != nil:
			return delivery{}, fmt.Errorf("%w; the output was still written", err)
		}
		destinations = append(destinations, receipt.String())
		isConfirmed = receipt.Confirmed || f.file != ""
	}
	return delivery{strings.Join(destinations, " · "), isConfirmed}, nil
}

// ownFile returns a glob for the output file, if that is in the project, or else the next pack would be about this one.
// The index knows most packs by their opening, but not a brief, the text of a template, or whatever the file holds now.
func (f *outputFlags) ownFile(root string) (globs []string) {
	absolute, err := filepath.Abs(f.file)
	if f.file == "" || f.file == "-" || err != nil {
		return nil
	}
	if name, inside := listing.Resolve(root, absolute); inside {
		return []string{glob.Exactly(name)}
	}
	return nil
}
