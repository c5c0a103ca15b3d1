#pragma once

#include "app/lab/lab_session.h"

#include <QWidget>

namespace ui {

/// A page of the lab. It follows the session only while it can be seen.
class LabTab : public QWidget {
    Q_OBJECT

public:
    LabTab(app::LabSession& session, const char* name);

protected:
    virtual void refresh() = 0;

    [[nodiscard]] app::LabSession& session() const { return *m_session; }
    bool event(QEvent* event) override;

private:
    void refreshIfVisible();

    app::LabSession* m_session;
};

} // namespace ui
