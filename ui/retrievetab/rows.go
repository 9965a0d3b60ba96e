package retrievetab

import (
	"slices"

	"ctxpan/engine/glob"
	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/views"
)

// makeRows lists the missing pins, the files of one cycle, and the excludes.
// The selection may be newer than the result, so that a key shows before the engine has answered.
func makeRows(chosen selection.Selection, result *retrieve.Result, cycle int) (rows []views.FileRow) {
	standings := map[string]views.Standing{}
	for _, pin := range chosen.Pins {
		switch {
		case pin.Missing:
			rows = append(rows, views.FileRow{Path: pin.String(), Standing: views.Missing})
		case pin.Lines.Start > 0:
			standings[pin.Path] = views.PartlyPinned
		default:
			standings[pin.Path] = views.Pinned
		}
	}
	for _, row := range rankedRows(result, cycle) {
		row.Standing, row.Detail = standings[row.Path], chosen.Details[row.Path]
		if row.Standing == views.Ranked && row.File.IsPinned() && isPinned(chosen.Pins, row.Path) { // by its folder
			row.Standing = views.Pinned
		}
		if row.Standing != views.Ranked || !glob.Matches(chosen.Excludes, row.Path) {
			rows = append(rows, row)
		}
	}
	for _, glob := range chosen.Excludes {
		rows = append(rows, views.FileRow{Path: glob, Standing: views.Excluded})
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
		rows[rank] = views.FileRow{Path: file.Path, File: &files[rank], Packed: packed[file.Path], NoRoom: dropped[file.Path]}
		if before, wasFound := earlierRanks[file.Path]; wasFound {
			rows[rank].Rise = before - rank
		} else {
			rows[rank].IsNew = cycle > 0 && rank < len(result.Cycles[cycle].Files)
		}
	}
	return rows
}

func isPinned(pins []selection.Pin, path string) bool {
	return slices.ContainsFunc(pins, func(pin selection.Pin) bool { return pin.Covers(path) })
}
