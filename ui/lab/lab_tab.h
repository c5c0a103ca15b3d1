#pragma once

#include "app/lab/lab_session.h"
#include "app/table.h"
#include "ui/charts/picture_file.h"

#include <QWidget>

namespace ui {

/// A page of the lab. It follows the session only while it can be seen.
class LabTab : public QWidget {
    Q_OBJECT

public:
    LabTab(app::LabSession& session, const char* name, sim::Use use = sim::Use::Inference);

    /// Which of the scenario's settings this tab reads.
    [[nodiscard]] sim::Use use() const { return m_use; }
    /// The part of the tab that is exported as a picture. Its chart is null while the tab shows none.
    [[nodiscard]] virtual Picture picture() const = 0;
    /// The figures behind that picture; empty while there are none.
    [[nodiscard]] virtual app::Table figures() const = 0;

protected:
    virtual void refresh() = 0;

    [[nodiscard]] app::LabSession& session() const { return *m_session; }
    bool event(QEvent* event) override;

private:
    void refreshIfVisible();

    app::LabSession* m_session;
    sim::Use m_use;
};

} // namespace ui
