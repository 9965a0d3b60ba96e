package transcript

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/gob"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"ctxpan/cache"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

// indexGaps makes shards of the stretches that none covers, on all cores if there is enough to fill several.
func indexGaps(ctx context.Context, dir string, gaps []stretch) (added []*catalogue, err error) {
	var size int64
	for _, gap := range gaps {
		size += min(gap.To-gap.From, gap.Size)
	}
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	writers := make([]writer, min(runtime.GOMAXPROCS(0), 1+int(size/shardBytes)))
	for i := range writers {
		group.Go(func() error {
			w := &writers[i]
			w.dir = dir
			for at := taken.Add(1) - 1; at < int64(len(gaps)); at = taken.Add(1) - 1 {
				if err := w.add(ctx, gaps[at]); err != nil {
					return err
				}
			}
			return w.flush()
		})
	}
	err = group.Wait()
	for _, w := range writers {
		added = append(added, w.done...)
	}
	return added, err
}

// writer makes shards. It serves one goroutine.
type writer struct {
	dir     string
	done    []*catalogue
	current catalogue
	counts  []map[string]int // of current's turns
	counter terms.Counter
}

func (w *writer) add(ctx context.Context, gap stretch) (err error) {
	s := gap
	end := eachLine(gap.Path, gap.From, gap.To, func(offset int64, line []byte) bool {
		if w.current.Bytes >= shardBytes {
			w.endStretch(s, offset)
			s.From, err = offset, w.flush()
		}
		turn, compacts := parse(line)
		if compacts {
			s.Compaction = offset
		}
		if turn.Text != "" {
			w.addTurn(turn, offset, offset+int64(len(line)))
		}
		return err == nil && ctx.Err() == nil
	})
	if end > gap.From && gap.To == unknownEnd { // it will not grow
		end = unknownEnd
	}
	w.endStretch(s, end)
	return cmp.Or(err, ctx.Err())
}

func (w *writer) endStretch(s stretch, end int64) {
	s.To = end
	if s.From < s.To {
		s.Sample = s.sample()
		w.current.Stretches = append(w.current.Stretches, s)
	}
}

func (w *writer) addTurn(turn Turn, offset, end int64) {
	content := text.Clip(turn.Text, maxTurnBytes)
	counts, length := w.counter.Count(content), 0
	for _, count := range counts {
		length += count
	}
	w.counts, w.current.Bytes = append(w.counts, counts), w.current.Bytes+len(content)
	w.current.Turns = append(w.current.Turns, entry{Stretch: int32(len(w.current.Stretches)), Terms: int32(length), Offset: offset, End: end, Role: turn.Role})
}

func (w *writer) flush() error {
	c := w.current
	if c.Stretches == nil {
		return nil
	}
	c.dir = filepath.Join(w.dir, rand.Text())
	if err := os.Mkdir(c.dir, cache.PrivateDir); err != nil {
		return err
	}
	if err := c.build(w.counts); err != nil {
		return err
	}
	c.Stored = cache.Size(c.shard())
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(c); err != nil {
		return err
	}
	*w = writer{dir: w.dir, done: append(w.done, &c)}
	return cache.WriteFile(c.file(), cache.Seal(encoded.Bytes()))
}

func (c *catalogue) build(turns []map[string]int) error {
	if turns == nil {
		return nil
	}
	builder, err := lexical.NewBuilder(c.shard())
	for i := 0; i < len(turns) && err == nil; i++ {
		err = builder.Add(map[lexical.Field]map[string]int{lexical.Body: turns[i]})
	}
	if err != nil {
		return err
	}
	numbers, err := builder.Finish()
	for i, number := range numbers {
		c.Turns[i].Doc = number
	}
	return err
}
