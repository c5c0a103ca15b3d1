#pragma once

#include <QTableView>

#include <functional>

namespace ui {

/// Rows of plain text, of which only those on show are asked for.
class TextTable : public QTableView {
    Q_OBJECT

public:
    using CellText = std::function<QString(int row, int column)>;

    /// Each column is a title and a width in multiples of the text size; one of width 0 takes the rest.
    TextTable(const QString& title, const char* name, const QList<std::pair<QString, double>>& columns);

    void setRows(std::size_t count, CellText text = {});

signals:
    void rowChosen(int row);

protected:
    /// A click below the rows, or with Ctrl, leaves a row chosen.
    [[nodiscard]] QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex& index,
                                                                       const QEvent* event) const override;

private:
    class Model;
    Model* m_model;
};

} // namespace ui
