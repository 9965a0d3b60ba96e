package vectors

import (
	"context"
	"errors"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/blake3"
	"golang.org/x/sync/errgroup"

	"ctxpan/cache"
	"ctxpan/index"
	"ctxpan/index/embed"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// Files are embedded and stored this many at a time, which fills an endpoint's requests and loses little to an interruption.
const filesPerBatch = 16

// embedMissing adds to the log what it lacks, on all cores. The caller holds the lock.
func (v *Vectors) embedMissing(ctx context.Context, s *index.Snapshot) error {
	out, err := os.OpenFile(v.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, cache.PrivateFile)
	if err != nil {
		return err
	}
	if err := v.addProbe(ctx, out); err != nil {
		return errors.Join(err, out.Close())
	}
	var writing sync.Mutex
	done, missing, earlier := 0, v.missing, v.log.latest()
	defer v.embedding.progress(len(missing), len(missing))
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for batch := range slices.Chunk(missing, filesPerBatch) {
		group.Go(func() error {
			if err := running.Err(); err != nil {
				return err
			}
			blocks, err := v.embedBatch(running, s, batch, earlier)
			if err != nil {
				return err
			}
			writing.Lock()
			defer writing.Unlock()
			done += len(batch)
			if done < len(missing) {
				v.embedding.progress(done, len(missing))
			}
			_, err = out.Write(blocks)
			return err
		})
	}
	return errors.Join(group.Wait(), out.Close())
}

func (v *Vectors) addProbe(ctx context.Context, out *os.File) error {
	if v.probe != nil {
		return nil
	}
	vectors, err := v.embedding.embed(ctx, nil, append([]string{probeText}, everydayTopics...))
	if err != nil {
		return err
	}
	b := newBlock(probeKey(), len(vectors), len(vectors[0]))
	for i, vector := range vectors {
		b.scales()[i] = embed.Compress(b.row(i), vector)
	}
	b.seal()
	_, err = out.Write(b)
	return err
}

// compressed is the vector of one text.
type compressed struct {
	row   []byte
	scale float32
}

// embedBatch returns the blocks of some files. Regions that an earlier version had too keep their vectors.
func (v *Vectors) embedBatch(ctx context.Context, s *index.Snapshot, batch []index.ID, earlier map[shortHash]block) ([]byte, error) {
	known, hashes := map[shortHash]compressed{}, make([][]shortHash, len(batch))
	var texts []string
	var wanted []shortHash
	for i, id := range batch {
		if b := earlier[keyOf(&s.Files[id]).path]; b != nil && b.intact() {
			for region, scale := range b.scales() {
				known[shortHash(b.textHash(region))] = compressed{b.row(region), scale}
			}
		}
		for _, passage := range passagesOf(s, id, &v.embedding) {
			sum := blake3.Sum256([]byte(passage))
			hash := shortHash(sum[:])
			hashes[i] = append(hashes[i], hash)
			if known[hash].row == nil {
				texts, wanted = append(texts, passage), append(wanted, hash)
			}
		}
	}
	if err := s.Err(); err != nil {
		return nil, err
	}
	vectors, err := v.embedding.embed(ctx, nil, texts)
	if err != nil {
		return nil, err
	}
	for i, vector := range vectors {
		row := make([]byte, len(vector))
		known[wanted[i]] = compressed{row, embed.Compress(row, vector)}
	}
	blocks := make([]block, len(batch))
	for i, id := range batch {
		blocks[i] = assemble(keyOf(&s.Files[id]), hashes[i], known)
		if blocks[i] == nil {
			return nil, v.discard()
		}
	}
	return slices.Concat(blocks...), nil
}

// assemble makes the block of the texts with hashes, or nil if their vectors differ in length.
func assemble(key blockKey, hashes []shortHash, vectors map[shortHash]compressed) block {
	dimensions := 0
	if len(hashes) > 0 {
		dimensions = len(vectors[hashes[0]].row)
	}
	b := newBlock(key, len(hashes), dimensions)
	for region, hash := range hashes {
		vector := vectors[hash]
		if len(vector.row) != dimensions {
			return nil
		}
		copy(b.textHash(region), hash[:])
		copy(b.row(region), vector.row)
		b.scales()[region] = vector.scale
	}
	b.seal()
	return b
}

// passagesOf returns the text to embed for each region of a file.
func passagesOf(s *index.Snapshot, id index.ID, embedding *Embedding) []string {
	file := &s.Files[id]
	lines, outline := text.NewLines(s.Text(id)), s.ReadOutline(id)
	if lines.Count() == 0 {
		return nil
	}
	screened := text.NewLines(embedding.screen(file.Path, lines.Text))
	place := strings.ReplaceAll(embedding.screen("", strings.TrimSuffix(file.Path, path.Ext(file.Path))), "/", " ")
	var passages []string
	for _, region := range outline.Regions(lines) {
		passages = append(passages, embed.Passage(place, embedding.screen("", enclosingNames(outline, region)), screened.Slice(region.Range)))
	}
	return passages
}

// enclosingNames names what a region is and what that is part of, outermost first.
func enclosingNames(outline *syntax.Outline, region syntax.Region) string {
	around := outline.Around(region.Start)
	if region.Definition != nil {
		around = append(around, *region.Definition)
	}
	var names []string
	for _, def := range around {
		for _, name := range []string{def.Owner, def.Name} {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return strings.Join(names, " ")
}
