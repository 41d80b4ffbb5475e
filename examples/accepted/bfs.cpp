// Breadth-first search. A cell is marked when it is queued.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Visit {
    int level, row, column, minutes;
};

using Grid = std::vector<std::vector<std::string>>;

const std::array<Visit, 6> kMoves = {{{1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}, {0, 0, 1, 1}, {0, 0, -1, 1}}};

int escape(Grid &grid, Visit start) {
    const int levels = grid.size(), rows = grid[0].size(), columns = grid[0][0].size();
    std::queue<Visit> queue;
    for (queue.push(start); !queue.empty(); queue.pop()) {
        for (const Visit &move : kMoves) {
            const Visit &here = queue.front();
            Visit next{here.level + move.level, here.row + move.row, here.column + move.column, here.minutes + move.minutes};
            if (next.level < 0 || next.level >= levels || next.row < 0 || next.row >= rows || next.column < 0 || next.column >= columns)
                continue;
            char &cell = grid[next.level][next.row][next.column];
            if (cell == 'E') return next.minutes;
            if (cell != '.') continue;
            cell = '#';
            queue.push(next);
        }
    }
    return -1;
}

int main() {
    std::ios::sync_with_stdio(false);
    int levels, rows, columns;
    while (std::cin >> levels >> rows >> columns && levels > 0) {
        Grid grid(levels, std::vector<std::string>(rows));
        Visit start{};
        for (int level = 0; level < levels; level++)
            for (int row = 0; row < rows; row++) {
                std::cin >> grid[level][row];
                const auto column = grid[level][row].find('S');
                if (column != std::string::npos) start = {level, row, static_cast<int>(column), 0};
            }
        const int minutes = escape(grid, start);
        if (minutes < 0) std::cout << "Trapped!\n";
        else std::cout << "Escaped in " << minutes << " minute(s).\n";
    }
}
