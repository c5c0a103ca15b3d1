#include "ui/widgets/text_table.h"

#include "ui/theme/theme.h"

#include <QHeaderView>

namespace ui {

class TextTable::Model : public QAbstractTableModel {
public:
    Model(QList<std::pair<QString, double>> columns, QObject* parent)
        : QAbstractTableModel(parent), m_columns(std::move(columns))
    {
    }

    void reset(int rows, CellText text)
    {
        beginResetModel();
        m_rows = rows;
        m_text = std::move(text);
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return m_rows; }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override
    {
        return static_cast<int>(m_columns.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        constexpr qsizetype kMostShown = 250;
        return role == Qt::DisplayRole ? m_text(index.row(), index.column()).left(kMostShown).simplified() : QVariant();
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? m_columns[section].first : QVariant();
    }

private:
    QList<std::pair<QString, double>> m_columns;
    int m_rows = 0;
    CellText m_text;
};

TextTable::TextTable(const QString& title, const char* name, const QList<std::pair<QString, double>>& columns)
    : m_model(new Model(columns, this))
{
    setObjectName(name);
    setAccessibleName(title);
    QTableView::setModel(m_model);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(em(2.1));
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    for (int column = 0; column < columns.size(); ++column) {
        setColumnWidth(column, em(columns[column].second));
        horizontalHeader()->setSectionResizeMode(column, columns[column].second > 0 ? QHeaderView::Fixed
                                                                                    : QHeaderView::Stretch);
    }
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid()) {
            emit rowChosen(index.row());
        }
    });
}

QItemSelectionModel::SelectionFlags TextTable::selectionCommand(const QModelIndex& index, const QEvent* /*event*/) const
{
    return index.isValid() ? QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows
                           : QItemSelectionModel::NoUpdate;
}

void TextTable::setRows(std::size_t count, CellText text)
{
    m_model->reset(static_cast<int>(count), std::move(text));
    setCurrentIndex(m_model->index(0, 0));
}

} // namespace ui
