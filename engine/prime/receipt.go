package prime

import (
	"context"
	"maps"
	"slices"

	"ctxpan/engine/pack"
	"ctxpan/index"
	"ctxpan/index/text"
)

// packedFile is a file as it was when a pack was made of it.
type packedFile struct {
	version
	text string
}

// Receipt holds what it takes to record a pack's delivery, since the files may change before that.
type Receipt struct {
	turn   *Turn
	pack   *pack.Pack
	packed map[string]packedFile
}

// Receipt prepares to record a pack that was made from snapshot.
func (t *Turn) Receipt(snapshot *index.Snapshot, p *pack.Pack) *Receipt {
	r := &Receipt{turn: t, pack: p, packed: map[string]packedFile{}}
	for _, lines := range []map[string][]text.Range{p.Delivery.Sent, p.Delivery.Kept} {
		for name := range lines {
			if id, isText := snapshot.Find(name); isText {
				file := snapshot.Files[id]
				r.packed[name] = packedFile{version{Hash: inHex(file.Hash), Size: file.Size, Executable: file.Executable}, snapshot.Text(id)}
			}
		}
	}
	return r
}

// Record moves the reader's baseline, now that they have the pack. scope is the project as it is now.
// A new baseline also notes the version of every other file, so that a prime can tell what has changed since.
func (r *Receipt) Record(ctx context.Context, scope Scope, keepSnapshots bool) error {
	reader, delivery := r.turn.reader, r.pack.Delivery
	known, err := loadBaseline(ctx, scope.Repo, reader.Baseline)
	if err != nil {
		return err
	}
	if known.stamp != r.turn.start { // another delivery came between, so only what this pack shows is certain
		delivery.Kept, delivery.Outdated = nil, nil
	}
	paths := slices.Collect(maps.Keys(r.packed))
	isNew := reader.Fresh || !known.exists
	if isNew && reader.PackedOnly || !isNew && known.HasModes { // the upgrade of an old baseline needs every file
		scope = scope.narrowedTo(paths)
	}
	if isNew {
		known.clear()
		known.Conversation = conversation{NoOverview: true, PackedOnly: reader.PackedOnly}
		if !reader.PackedOnly {
			paths = known.paths(scope)
		}
	}
	known.Conversation.add(r.pack.Tokens, delivery.Told)
	known.Conversation.EndsWithPack = true
	known.forgetLines(delivery.Outdated, scope)
	a, err := known.prepareAdvance(ctx, scope, paths, keepSnapshots)
	if err != nil {
		return err
	}
	for name, file := range r.packed {
		if a.files[name].Hash != file.Hash { // it has changed since it was packed
			file.Snapshot = keepSnapshots
			a.files[name], a.texts[file.digits()] = file.version, file.text
		}
		if before := known.Files[name]; before.Hash == file.Hash {
			a.addLines(name, before.Lines)
		}
		a.addLines(name, slices.Concat(delivery.Sent[name], delivery.Kept[name]))
	}
	if !keepSnapshots {
		clear(a.texts)
	}
	if err := scope.Err(); err != nil {
		return err
	}
	return a.commit(ctx)
}

// forgetLines drops the reader's lines of files. One that still exists keeps its version, so a prime can still give its diff.
func (b *baseline) forgetLines(paths []string, scope Scope) {
	for _, name := range paths {
		known := b.Files[name]
		known.Lines = nil
		b.Files[name] = known
		if _, exists := scope.Lookup(name); !exists {
			delete(b.Files, name)
		}
	}
}
