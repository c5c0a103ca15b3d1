#pragma once

#include "app/lab/serve_comparison.h"
#include "ui/lab/lab_tab.h"

#include <QTimer>

class QComboBox;
class QPushButton;

namespace ui {

class Banner;
class Label;
class PoolMap;
class SliderGrid;
class VerdictView;

/// Two animated maps of the KV pool under the same traffic: one reserves, and the other pages.
class BlocksTab : public LabTab {
    Q_OBJECT

public:
    BlocksTab(app::LabSession& session, Banner* banner);

    [[nodiscard]] Picture picture() const override;
    [[nodiscard]] app::Table figures() const override;

signals:
    void openRequested();

protected:
    void refresh() override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Side {
        PoolMap* map;
        Label* title;
        Label* counts;
    };

    QLayout* makeControls();
    void showControls();
    void restart();
    void advance(int steps);
    void setPlaying(bool playing);
    void showVerdict();

    std::unique_ptr<app::ServeComparison> m_comparison; ///< Null if the scenario cannot serve its traffic.
    std::optional<sim::Scenario> m_simulated;
    QTimer m_frames;
    QTimer m_slowRun; ///< A quick run replaces the last verdict without a flicker in between.

    VerdictView* m_verdict;
    QPushButton* m_cancel;
    std::array<Side, 2> m_sides;
    Label* m_scale;
    QWidget* m_picture = nullptr;
    SliderGrid* m_sliders;
    QPushButton* m_play;
    QPushButton* m_prefix;
    QPushButton* m_static;
    QComboBox* m_allocator;
    QComboBox* m_workload;
};

} // namespace ui
