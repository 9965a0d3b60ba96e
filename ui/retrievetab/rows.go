package retrievetab

import (
	"reflect"
	"slices"

	"ctxpan/engine/glob"
	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/engine/skim"
	"ctxpan/views"
)

// makeRows lists the files that were found, with the user's missing pins and excludes.
// The files of held keep their places, even if they no longer rank, and others follow them.
// The selection may be newer than the result, so that a key shows before the engine has answered.
func makeRows(chosen selection.Selection, found, held []views.FileRow) []views.FileRow {
	var fresh []views.FileRow
	for _, pin := range chosen.Pins {
		if pin.Missing {
			fresh = append(fresh, views.FileRow{Path: pin.String(), Standing: views.Missing})
		}
	}
	rows := inHeldOrder(append(fresh, found...), held)
	isShown := map[string]bool{}
	for i := range rows {
		if rows[i].IsFile {
			applyChoices(chosen, &rows[i])
		}
		if rows[i].Standing == views.Excluded && rows[i].Glob == glob.Exactly(rows[i].Path) {
			isShown[rows[i].Glob] = true
		}
	}
	for _, pattern := range chosen.Excludes {
		if !isShown[pattern] {
			rows = append(rows, views.FileRow{Path: pattern, Standing: views.Excluded, Glob: pattern})
		}
	}
	return rows
}

func inHeldOrder(fresh, held []views.FileRow) []views.FileRow {
	rows, places := make([]views.FileRow, 0, len(fresh)), map[string]int{}
	isMissing := func(path string) bool {
		return slices.ContainsFunc(fresh, func(row views.FileRow) bool { return row.Standing == views.Missing && row.Path == path })
	}
	for _, row := range held {
		if row.IsFile || row.Standing == views.Missing && isMissing(row.Path) {
			places[row.Path] = len(rows)
			rows = append(rows, views.FileRow{Path: row.Path, IsFile: true})
		}
	}
	for _, row := range fresh {
		if at, isHeld := places[row.Path]; isHeld {
			rows[at] = row
		} else {
			rows = append(rows, row)
		}
	}
	return rows
}

// applyChoices sets what the user has said of a file or a folder. An exclude beats the pin of a folder, and not that of the file.
func applyChoices(chosen selection.Selection, row *views.FileRow) {
	row.Standing, row.Detail = views.Ranked, chosen.Details[row.Path]
	for _, pin := range chosen.Pins {
		switch {
		case pin.Missing || !pin.Covers(row.Path):
		case pin.Lines.Start > 0:
			row.Standing = views.PartlyPinned
			return
		case pin.Path == row.Path:
			row.Standing = views.Pinned
			return
		default:
			row.Standing = views.Pinned
		}
	}
	if at := slices.IndexFunc(chosen.Excludes, func(pattern string) bool { return glob.Matches([]string{pattern}, row.Path) }); at >= 0 {
		*row = views.FileRow{Path: row.Path, IsFile: row.IsFile, Standing: views.Excluded, Glob: chosen.Excludes[at]}
	}
}

func provisionalRows(hits []skim.Hit) (rows []views.FileRow) {
	for _, hit := range hits {
		rows = append(rows, views.FileRow{Path: hit.Path, IsFile: true, Words: hit.Words})
	}
	return rows
}

func rankedRows(result *retrieve.Result, cycle int) []views.FileRow {
	if result == nil {
		return nil
	}
	files, packed, dropped := result.Cycles[cycle].Files, map[string]*pack.File{}, map[string]bool{}
	if cycle == len(result.Cycles)-1 {
		files = result.Files
		for i, file := range result.Pack.Files {
			packed[file.Path] = &result.Pack.Files[i]
		}
		for _, path := range result.Pack.Dropped {
			dropped[path] = true
		}
	}
	earlierRanks := map[string]int{}
	for rank, file := range result.Cycles[max(cycle-1, 0)].Files {
		earlierRanks[file.Path] = rank
	}
	rows := make([]views.FileRow, len(files))
	for rank, file := range files {
		rows[rank] = views.FileRow{Path: file.Path, IsFile: true, File: &files[rank], Packed: packed[file.Path], NoRoom: dropped[file.Path]}
		if followUp := result.Pack.FollowUp; followUp != nil && cycle == len(result.Cycles)-1 {
			rows[rank].Sent = followUp.LeftOut[file.Path]
		}
		if file.IsRequested() { // no score decides its place
			continue
		}
		if before, wasFound := earlierRanks[file.Path]; wasFound {
			rows[rank].Rise = before - rank
		} else {
			rows[rank].IsNew = cycle > 0 && rank < len(result.Cycles[cycle].Files)
		}
	}
	return rows
}

// isSameQuery reports whether two selections differ only in what is done from the list, or in the pack's form.
// The list then keeps its order, so that no row moves under the cursor.
func isSameQuery(a, b selection.Selection) bool {
	for _, s := range []*selection.Selection{&a, &b} {
		s.Pins, s.Omitted, s.Excludes, s.Details, s.Tree = nil, nil, nil, nil, nil
		s.SetOptions(pack.Options{})
	}
	return reflect.DeepEqual(a, b)
}
