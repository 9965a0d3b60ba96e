package transcript

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"ctxpan/index"
	"ctxpan/index/text"
)

// indexGaps makes shards of the stretches that none covers, on all cores if there is enough to fill several.
func indexGaps(ctx context.Context, turns *store, gaps []stretch) ([]*shard, error) {
	var size int64
	for _, gap := range gaps {
		size += min(gap.To-gap.From, gap.Size)
	}
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	writers := turns.Writers(size)
	added := make([][]*shard, len(writers))
	for i, texts := range writers {
		group.Go(func() error {
			w := writer{texts: texts}
			for at := taken.Add(1) - 1; at < int64(len(gaps)); at = taken.Add(1) - 1 {
				if err := w.add(ctx, gaps[at]); err != nil {
					return err
				}
			}
			err := w.flush()
			added[i] = w.done
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(added...), err
}

// writer indexes turns, and labels the shards that they go into. It serves one goroutine.
type writer struct {
	texts   *index.TextWriter[coverage]
	current coverage
	done    []*shard
}

func (w *writer) add(ctx context.Context, gap stretch) (err error) {
	s := gap
	end := eachLine(gap.Path, gap.From, gap.To, func(offset int64, line []byte) bool {
		if w.texts.IsFull() {
			w.endStretch(s, offset)
			s.From = offset
			err = w.flush()
		}
		turn, compacts := parse(line)
		if compacts {
			s.Compaction = offset
		}
		if turn.Text != "" && err == nil {
			w.current.Turns = append(w.current.Turns, entry{Stretch: int32(len(w.current.Stretches)), Offset: offset, End: offset + int64(len(line)), Role: turn.Role})
			err = w.texts.Add(text.Clip(turn.Text, maxTurnBytes))
		}
		return err == nil && ctx.Err() == nil
	})
	if end > gap.From && gap.To == unknownEnd { // a compressed transcript does not grow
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

func (w *writer) flush() error {
	if w.current.Stretches == nil {
		return nil
	}
	written, err := w.texts.Flush(w.current)
	w.current, w.done = coverage{}, append(w.done, written)
	return err
}
